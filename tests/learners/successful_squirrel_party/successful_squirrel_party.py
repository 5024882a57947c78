def successful_squirrel_party(acorns, weekend=False):
    min = 40
    max = float("inf") if weekend else 60
    return min <= acorns <= max

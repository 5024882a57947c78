def successful_squirrel_party(count, weekend):
    success = False
    if abs(count - 50) <= 10:
        success = True
    if weekend and count > 60:
        success = True
    return success

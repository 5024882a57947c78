def successful_squirrel_party(nuts, is_weekend):
    if is_weekend:
        return nuts > 39
    return nuts in range(40, 61)

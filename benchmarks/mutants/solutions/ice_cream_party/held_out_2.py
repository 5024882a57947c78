def is_double(this, that):
    return this // 2 >= that


def ice_cream_party(ice_cream, candy):
    enough = ice_cream > 4 and candy > 4
    lopsided = is_double(ice_cream, candy) or is_double(candy, ice_cream)
    if enough and lopsided:
        return 2
    return 1 if enough else 0

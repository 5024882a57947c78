def ice_cream_party(ice_cream, candy):
    if ice_cream >= 5 and candy >= 5:
        if ice_cream / candy >= 2:
            return 2
        if candy / ice_cream >= 2:
            return 2
        return 1
    return 0

def ice_cream_party(ice_cream, candy):
    if ice_cream < 5 or candy < 5:
        return 0
    elif ice_cream >= candy * 2 or candy >= ice_cream * 2:
        return 2
    else:
        return 1

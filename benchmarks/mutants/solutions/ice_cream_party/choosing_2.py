def ice_cream_party(ice_cream, candy):
    smaller = min(ice_cream, candy)
    larger = max(ice_cream, candy)
    if smaller <= 4:
        return 0
    return 1 if larger < 2 * smaller else 2

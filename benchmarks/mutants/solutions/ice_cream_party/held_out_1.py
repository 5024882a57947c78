def ice_cream_party(scoops, sweets):
    rating = 1
    if scoops - sweets >= sweets or sweets - scoops >= scoops:
        rating = 2
    for amount in (scoops, sweets):
        if amount < 5:
            rating = 0
    return rating

from decimal import Decimal


def cost(books):
    off = {2: 5, 3: 10, 4: 20, 5: 25}.get(len(books), 0)
    return Decimal("8.00") * len(books) * (100 - off) / 100


def price(basket):
    bags = []
    for title in sorted(basket):
        for bag in bags:
            if title not in bag:
                bag.add(title)
                break
        else:
            bags.append({title})
    for full in bags:
        for small in bags:
            if len(full) == 5 and len(small) == 3:
                title = min(full - small)
                full.remove(title)
                small.add(title)
    return sum([cost(bag) for bag in bags], Decimal(0))

def elevenish(n):
    while n < 0:
        n += 11_000
    return n % 11 < 2

def elevenish(n):
    return n == 11

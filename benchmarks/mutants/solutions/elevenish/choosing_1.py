def elevenish(n):
    if n % 11 == 0 or n % 11 == 1:
        return True
    return False

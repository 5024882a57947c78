def elevenish(n):
    if n % 11 == 0:
        return True
    elif (n - 1) % 11 == 0:
        return True
    else:
        return False

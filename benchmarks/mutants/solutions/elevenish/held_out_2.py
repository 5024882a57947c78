def elevenish(n):
    for extra in range(2):
        _, left_over = divmod(n - extra, 11)
        if not left_over:
            return True
    return False

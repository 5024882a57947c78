def elevenish(number):
    multiple_below = number // 11 * 11
    return number - multiple_below <= 1

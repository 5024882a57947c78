def digits(number):
    return "".join(filter(str.isdigit, number))

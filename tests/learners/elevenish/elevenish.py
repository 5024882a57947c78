def is_multiple(value, of=11):
    return value // of * of == value


def elevenish(number):
    return is_multiple(number) or is_multiple(number - 1)


def main():
    for number in range(25):
        print(number, elevenish(number))


if __name__ == "__main__":
    main()

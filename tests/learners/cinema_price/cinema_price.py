def price_at(age):
    if age >= 65:
        return 7
    return 10 if age >= 18 else 6


def main():
    age = int(input("Age: "))
    print("Free" if age <= 4 else f"Price: {price_at(age)} ")
    print()


if __name__ == "__main__":
    main()

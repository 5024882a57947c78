age = int(input("How old are you? "))

if age < 5:
    print("Free")
elif age < 18:
    print("Price: 6")
elif age < 65:
    print("Price: 10")
else:
    print("Price: 7")

age = int(input("Age: "))
if age <= 4:
    print("Free")
if age >= 5 and age <= 17:
    print("Price: 6")
if age >= 18 and age <= 64:
    print("Price: 10")
if age >= 65:
    print("Price: 7")

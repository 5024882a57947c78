age = int(input("Your age? "))
price = 10
if age >= 65:
    price = 7
elif age < 18:
    price = 6
if age > 4:
    print("Price:", price)
else:
    print("Free")

answer = input()
years = int(answer)
if years in range(5):
    message = "Free"
elif 5 <= years < 18:
    message = "Price: " + str(6)
elif years > 64:
    message = "Price: " + str(7)
else:
    message = "Price: " + str(10)
print(message)

goal = int(input("Goal? "))
amounts = []
while True:
    if sum(amounts) >= goal:
        break
    amounts.append(int(input("This week? ")))
print(f"Weeks: {len(amounts)}")
print(f"Left over: {sum(amounts) - goal}")

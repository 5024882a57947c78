goal = int(input("What is your goal? "))
saved = 0
weeks = 0

while saved < goal:
    amount = int(input("How much did you save this week? "))
    saved += amount
    weeks += 1

print("Weeks:", weeks)
print("Left over:", saved - goal)

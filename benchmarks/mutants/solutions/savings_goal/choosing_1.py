needed = int(input("Goal: "))
weeks = 0
while needed > 0:
    needed = needed - int(input("Saved: "))
    weeks = weeks + 1
print("Weeks: " + str(weeks))
print("Left over: " + str(-needed))

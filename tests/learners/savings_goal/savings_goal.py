import sys

missing = int(input())
amounts = []
while True:
    if missing <= 0:
        print(f"Weeks: {len(amounts)}\nLeft over: {-missing}")
        sys.exit()
    amounts.append(int(input(f"Week {len(amounts) + 1}: ")))
    missing -= amounts[-1]

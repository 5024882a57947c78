target = int(input())
total = 0
count = 0
done = target == 0
while not done:
    count += 1
    total = total + int(input())
    if total > target or total == target:
        done = True
extra = total - target
print("Weeks:", count)
print("Left over:", extra)

def generate(random):
    for _ in range(300):
        capacity = random.choice(["", *range(1, 9)])
        items = random.choices("abcdefghiA", k=random.randint(0, 10))
        adds = [f"recent.add({item!r})" for item in items]
        looks = ["len(recent)", "list(recent)", f"recent[{random.randint(0, 12)}]"]
        yield "\n".join([f"recent = RecentlyUsedList({capacity})", *adds, *looks])

def hints(rows):
    mines = set()
    for y, row in enumerate(rows):
        for x, square in enumerate(row):
            if square != ".":
                mines.add((x, y))

    def shown(x, y):
        if (x, y) in mines:
            return "*"
        near = [1 for mx, my in mines if abs(mx - x) <= 1 and abs(my - y) < 2]
        return f"{sum(near)}"

    return ["".join(shown(x, y) for x in range(len(rows[0]))) for y in range(len(rows))]

def hints(field):
    if not field:
        return []
    last_row, last_column = len(field) - 1, len(field[0]) - 1
    counts = [[0] * (last_column + 1) for _ in field]
    for r, row in enumerate(field):
        for c, square in enumerate(row):
            if square == "*":
                for i in range(max(r - 1, 0), min(r + 1, last_row) + 1):
                    for j in range(max(c - 1, 0), min(c + 1, last_column) + 1):
                        counts[i][j] += 1
    return [
        "".join(str(n) if square == "." else square for square, n in zip(row, numbers, strict=True))
        for row, numbers in zip(field, counts, strict=True)
    ]

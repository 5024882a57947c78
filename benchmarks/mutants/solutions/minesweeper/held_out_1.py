def hints(rows):
    if len(rows) == 0:
        return []
    border = "." * (len(rows[0]) + 2)
    padded = [border] + ["." + row + "." for row in rows] + [border]
    answer = []
    for i in range(1, len(padded) - 1):
        cells = []
        for j in range(1, len(border) - 1):
            block = padded[i - 1][j - 1 : j + 2] + padded[i][j - 1 : j + 2]
            block += padded[i + 1][j - 1 : j + 2]
            cells.append("*" if padded[i][j] == "*" else str(block.count("*")))
        answer.append("".join(cells))
    return answer

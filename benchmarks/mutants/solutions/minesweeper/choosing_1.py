def hints(rows):
    result = []
    for y in range(len(rows)):
        line = ""
        for x in range(len(rows[y])):
            if rows[y][x] == "*":
                line += "*"
                continue
            count = 0
            for dy in (-1, 0, 1):
                for dx in (-1, 0, 1):
                    ny, nx = y + dy, x + dx
                    if ny >= 0 and ny < len(rows) and nx >= 0 and nx < len(rows[0]):
                        if rows[ny][nx] == "*":
                            count += 1
            line += str(count)
        result.append(line)
    return result

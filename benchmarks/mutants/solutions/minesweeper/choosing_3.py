def around(grid, r, c):
    up, down = r > 0, r < len(grid) - 1
    left, right = c > 0, c < len(grid[r]) - 1
    seen = ""
    if up and left:
        seen += grid[r - 1][c - 1]
    if up:
        seen += grid[r - 1][c]
    if up and right:
        seen += grid[r - 1][c + 1]
    if left:
        seen += grid[r][c - 1]
    if right:
        seen += grid[r][c + 1]
    if down and left:
        seen += grid[r + 1][c - 1]
    if down:
        seen += grid[r + 1][c]
    if down and right:
        seen += grid[r + 1][c + 1]
    return seen.count("*")


def hints(grid):
    out = [list(row) for row in grid]
    for r, row in enumerate(out):
        for c in range(len(row)):
            if row[c] != "*":
                row[c] = str(around(grid, r, c))
    return ["".join(row) for row in out]

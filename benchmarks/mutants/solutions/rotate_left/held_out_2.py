def rotate_left(trio):
    moved = trio.copy()
    first = moved[0]
    moved[0] = moved[1]
    moved[1] = moved[2]
    moved[2] = first
    return moved

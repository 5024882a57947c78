def rotate_left(trio):
    rotated = list(trio)
    rotated.append(rotated.pop(0))
    return rotated

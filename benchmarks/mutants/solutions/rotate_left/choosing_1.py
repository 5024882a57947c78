def rotate_left(trio):
    return [trio[1], trio[2], trio[0]]

def rotate_left(numbers):
    result = []
    for place in range(3):
        result.append(numbers[(place + 1) % 3])
    return result

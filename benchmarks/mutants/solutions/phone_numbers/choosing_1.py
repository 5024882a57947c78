def digits_of(number):
    for mark in " -.()":
        number = number.replace(mark, "")
    return number


def find_conflict(numbers):
    for i in range(len(numbers)):
        for j in range(len(numbers)):
            if i != j and digits_of(numbers[j]).startswith(digits_of(numbers[i])):
                return (numbers[i], numbers[j])
    return None


def is_consistent(numbers):
    return find_conflict(numbers) is None

def first_last_six(list):
    if not list:
        raise ValueError("need at least one number")
    match list:
        case [6, *_] | [*_, 6]:
            return True
    return False

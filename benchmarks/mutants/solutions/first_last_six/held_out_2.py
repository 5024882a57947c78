def first_last_six(values):
    ends = values[:1] + values[-1:]
    return ends.count(6) > 0

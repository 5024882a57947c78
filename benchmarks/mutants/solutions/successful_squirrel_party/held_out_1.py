def successful_squirrel_party(nuts, is_weekend):
    too_few = nuts <= 39
    too_many = nuts >= 61 and not is_weekend
    return not (too_few or too_many)

def successful_squirrel_party(nuts, is_weekend):
    if is_weekend and nuts >= 40:
        return True
    elif not is_weekend and nuts >= 40 and nuts <= 60:
        return True
    else:
        return False

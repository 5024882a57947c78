def successful_squirrel_party(nuts, is_weekend):
    if nuts < 40:
        return False
    if nuts > 60:
        return is_weekend
    return True

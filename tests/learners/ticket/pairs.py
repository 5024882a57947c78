def pair_sums(x, y, z):
    return {"ab": x + y, "bc": y + z, "ac": x + z}

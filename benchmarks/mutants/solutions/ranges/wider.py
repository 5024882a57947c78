def generate(random):
    for kind, step in [("Range", 1), ("FloatRange", 0.25)] * 300:
        a, b, c, d, x = (random.randint(-5, 6) * step for _ in range(5))
        one, other = f"{kind}({min(a, b)}, {max(a, b)})", f"{kind}({min(c, d)}, {max(c, d)})"
        yield from (f"{kind}({a}, {b}).is_empty", f"{x} in {one}", f"{one} == {other}")
        yield f"{x} in {one}.intersection({other})"

POINTS = dict(zip("23456789TJQKA", range(2, 15), strict=True))


def of_a_kind(count, points):
    return sorted({point for point in points if points.count(point) == count}, reverse=True)


def top_of_run(points):
    if sorted(points) == [2, 3, 4, 5, 14]:
        return 5
    low = min(points)
    return low + 4 if all(low + step in points for step in range(5)) else 0


def rank(hand):
    points = [POINTS[letter] for letter in hand[::3]]
    is_flush = hand.count(hand[1]) == 5
    run = top_of_run(points)
    four, three, two, one = (of_a_kind(count, points) for count in (4, 3, 2, 1))
    return (
        run if is_flush else 0,
        four + one if four else [],
        three + two if three and two else [],
        one if is_flush and not run else [],
        run,
        three,
        len(two),
        two,
        one if run == 0 else [],
    )


def winner(black, white):
    difference = (rank(black) > rank(white)) - (rank(black) < rank(white))
    return ["Tie", "Black", "White"][difference]

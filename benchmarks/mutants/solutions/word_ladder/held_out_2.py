class InvalidMoveError(ValueError):
    pass


def adjacent(one, other):
    same = [a for a, b in zip(one, other, strict=False) if a == b]
    return len(one) == len(other) and len(same) == len(one) - 1


class Game:
    def __init__(self, start, end, words, players=("Player 1", "Player 2")):
        self.dictionary = [word.lower() for word in words]
        for word in [start, end]:
            if word.lower() not in self.dictionary:
                raise ValueError("not a word")
        if start.lower() == end.lower():
            raise ValueError("the same")
        if len(end) != len(start):
            raise ValueError("different lengths")
        self.current = start.lower()
        self.ladder = (start.upper(),)
        self.end = end.upper()
        self.players, self.moves, self.winner = players, 0, None

    @property
    def player(self):
        return self.players[self.moves % 2]

    @property
    def result(self):
        if self.winner is None and len(self.legal_moves()) < 1:
            return "Tie"
        return self.winner

    def is_valid(self, word):
        if word.upper() in self.ladder:
            return False
        return word in self.dictionary and adjacent(word, self.current)

    def legal_moves(self):
        moves = list({word.upper() for word in self.dictionary if self.is_valid(word)})
        moves.sort()
        return moves

    def play(self, word):
        if self.winner or not self.is_valid(word.lower()):
            raise InvalidMoveError("not allowed")
        if word.upper() == self.end:
            self.winner = self.player
        self.current = word.lower()
        self.ladder = (*self.ladder, word.upper())
        self.moves += 1

class InvalidMoveError(ValueError):
    pass


class Game:
    def __init__(self, start, end, words, players=("Player 1", "Player 2")):
        self.known = sorted({w.upper() for w in words})
        self.used = [start.upper()]
        self.end = end.upper()
        self.names = list(players)
        if not (self.used[0] in self.known and self.end in self.known):
            raise ValueError("unknown word")
        if self.used[0] == self.end or len(start) != len(end):
            raise ValueError("bad pair")

    @property
    def ladder(self):
        return tuple(self.used)

    @property
    def player(self):
        return self.names[0] if len(self.used) % 2 == 1 else self.names[1]

    @property
    def result(self):
        if self.end in self.used:
            return self.names[len(self.used) % 2]
        return None if self.legal_moves() else "Tie"

    def is_near(self, word):
        last = self.used[-1]
        if len(word) != len(last):
            return False
        return sum(1 for i, letter in enumerate(word) if letter != last[i]) == 1

    def legal_moves(self):
        return [w for w in self.known if self.is_near(w) and w not in self.used]

    def play(self, word):
        move = word.upper()
        if self.result:
            raise InvalidMoveError("over")
        if move not in self.known:
            raise InvalidMoveError("unknown")
        if move in self.used:
            raise InvalidMoveError("used")
        if not self.is_near(move):
            raise InvalidMoveError("too far")
        self.used.append(move)

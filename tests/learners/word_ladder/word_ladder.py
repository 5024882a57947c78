class InvalidMoveError(ValueError):
    pass


class GameOverError(InvalidMoveError):
    pass


def distance(one, other):
    return sum(a != b for a, b in zip(one, other, strict=True))


class Game:
    def __init__(self, first, last, dictionary, names=("Player 1", "Player 2")):
        self.ladder = (first.upper(),)
        self.end = last.upper()
        self.names = names
        self.pool = {word.upper() for word in dictionary if len(word) == len(first)}
        if len(self.pool & {self.ladder[0], self.end}) != 2:
            raise ValueError("pick two different words of one length")

    @property
    def player(self):
        return self.names[(len(self.ladder) - 1) % 2]

    @property
    def result(self):
        if self.ladder[-1] == self.end:
            return self.names[len(self.ladder) % 2]
        return None if self.legal_moves() else "Tie"

    def legal_moves(self):
        unused = self.pool.difference(self.ladder)
        return sorted(word for word in unused if distance(word, self.ladder[-1]) == 1)

    def play(self, guess):
        if self.result is not None:
            raise GameOverError("the game has ended")
        if guess.upper() not in self.legal_moves():
            raise InvalidMoveError(f"{guess} is not allowed")
        self.ladder += (guess.upper(),)

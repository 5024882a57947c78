class InvalidMoveError(ValueError):
    pass


def differences(a, b):
    count = 0
    for i in range(len(a)):
        if a[i] != b[i]:
            count += 1
    return count


class Game:
    def __init__(self, start, end, words, players=("Player 1", "Player 2")):
        self.words = set(word.upper() for word in words)
        start = start.upper()
        self.end = end.upper()
        if start not in self.words or self.end not in self.words:
            raise ValueError("unknown word")
        if len(start) != len(end):
            raise ValueError("lengths differ")
        if start == self.end:
            raise ValueError("same word")
        self.ladder = (start,)
        self.players = players
        self.turn = 0
        self.player = players[0]
        self.result = None
        if len(self.legal_moves()) == 0:
            self.result = "Tie"

    def legal_moves(self):
        moves = []
        for word in self.words:
            if len(word) == len(self.end) and word not in self.ladder:
                if differences(word, self.ladder[-1]) == 1:
                    moves.append(word)
        return sorted(moves)

    def play(self, word):
        word = word.upper()
        if self.result is not None:
            raise InvalidMoveError("game over")
        if word not in self.legal_moves():
            raise InvalidMoveError(word)
        self.ladder = self.ladder + (word,)
        if word == self.end:
            self.result = self.player
        elif not self.legal_moves():
            self.result = "Tie"
        self.turn = 1 - self.turn
        self.player = self.players[self.turn]

class InvalidMoveError(ValueError):
    pass


class Game:
    def __init__(self, start, end, words, players=("Player 1", "Player 2")):
        start, end = start.upper(), end.upper()
        self.left = {word.upper() for word in words if len(word) == len(start)}
        if start == end or not {start, end} <= self.left:
            raise ValueError("bad start or end")
        self.end = end
        self.ladder = ()
        self.queue = list(players)
        self.step_to(start)

    def step_to(self, word):
        self.left.discard(word)
        self.ladder += (word,)
        self.player = self.queue[0]
        self.queue.reverse()
        if word == self.end:
            self.result = self.queue[0]
        elif self.legal_moves() == []:
            self.result = "Tie"
        else:
            self.result = None

    def legal_moves(self):
        now = self.ladder[-1]
        places = range(len(now))
        return sorted(
            word
            for word in self.left
            if any(word[:i] == now[:i] and word[i + 1 :] == now[i + 1 :] for i in places)
        )

    def play(self, word):
        if self.result is None and word.upper() in self.legal_moves():
            self.step_to(word.upper())
        else:
            raise InvalidMoveError(word)

"""Referee a two-player word game."""

from .solution import Game, InvalidMoveError

__all__ = ["Game", "InvalidMoveError"]

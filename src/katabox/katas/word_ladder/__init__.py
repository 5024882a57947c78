"""Referee a two-player word game."""

from .library import Game, InvalidMoveError

__all__ = ["Game", "InvalidMoveError"]

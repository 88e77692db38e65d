"""The rules of chess guess."""

from parlour_engine.games.chessguess.game import ChessGuess

__all__ = ["ChessGuess"]

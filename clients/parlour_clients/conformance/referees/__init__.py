"""Referees: independent implementations of the five games, to compare a server with.

They are written from the rules in the docs, and share no code with the engine.
"""

from parlour_clients.conformance.referees.chessguess import ChessGuessReferee
from parlour_clients.conformance.referees.cribbage import CribbageReferee
from parlour_clients.conformance.referees.gambler import GamblerReferee
from parlour_clients.conformance.referees.hearts import HeartsReferee
from parlour_clients.conformance.referees.pairs import PairsReferee
from parlour_clients.conformance.referees.referee import Referee

REFEREES: dict[str, type[Referee]] = {
    referee.game: referee
    for referee in (HeartsReferee, CribbageReferee, PairsReferee, GamblerReferee, ChessGuessReferee)
}

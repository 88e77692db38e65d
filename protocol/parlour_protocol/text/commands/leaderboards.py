"""The command `top`."""

from attrs import evolve

from parlour_protocol.games.spec import GameSpec
from parlour_protocol.replies import Standings
from parlour_protocol.requests import Leaderboard
from parlour_protocol.text.arguments import read_game, read_value, refuse_extra
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.rating_wording import board_text, provisional_note
from parlour_protocol.text.user_state import UserState

# With the house's lines and the advice, each of these fits a terminal of 24 lines.
_LINES_OF_ONE_GAME = 12
_LINES_OF_EACH_GAME = 3
_USAGE = "Type top, a game, and then bots or a place if you like: top hearts 20"


def top(user: UserState, rest: str) -> Script[None]:
    words = rest.lower().split()
    ladder_words = {"bots", "ladder"} - user.registry.keys()
    bots = bool(ladder_words.intersection(words))
    words = [word for word in words if word not in ladder_words]
    if not words:
        yield from _every_game(user, bots)
        return
    game, after = read_game(user.registry, words)
    place, *extra = after or ["1"]
    first = read_value(place)
    if type(first) is not int or first < 1:
        extra.insert(0, place)
    refuse_extra(extra, _USAGE)
    yield from _one_game(user, game.spec, bots, int(first))


def _one_game(user: UserState, spec: GameSpec, bots: bool, first: int) -> Script[None]:
    if spec.seats[1] == 1:
        raise CommandError(f"{spec.title} is played alone, so it has no ratings.")
    board = yield from ask(Leaderboard(spec.name, bots, first - 1, _LINES_OF_ONE_GAME))
    if first > 1 and not board.players:
        raise CommandError(f"The board of {spec.name} ends before place {first:,}.")
    _show(user, spec, board, bots)
    user.show(provisional_note([board]))
    if board.more:
        user.show(f"For more: top {spec.name}{' bots' * bots} {first + len(board.players)}")
    elif not (bots or board.own) and first == 1:
        user.show(f"To earn a rating: {spec.name} rated")


def _every_game(user: UserState, bots: bool) -> Script[None]:
    specs = [game.spec for game in user.registry.values() if game.spec.seats[1] > 1]
    boards = []
    for spec in specs:
        board = yield from ask(Leaderboard(spec.name, bots, count=_LINES_OF_EACH_GAME))
        boards.append(board := evolve(board, house={}))
        _show(user, spec, board, bots)
    user.show(provisional_note(boards))
    example = specs[0].name
    if bots:
        user.show(f"For more of one game: top {example} bots")
    else:
        user.show(f"For more of one game: top {example}. For the bots' ladders: top bots")
        user.show(f"To earn a rating: {example} rated")


def _show(user: UserState, spec: GameSpec, board: Standings, bots: bool) -> None:
    title = user.scene.paint(f"{spec.title}{', the ladder' * bots}", "bold")
    empty = "no bot has played yet" if bots else "nobody has a rating yet"
    user.show(title if board.players else f"{title}: {empty}.")
    if board.players or board.house:
        user.show(board_text(board))

"""The commands that look back: `history`, `review` and `retry`."""

from attrs import evolve

from parlour_protocol.codec import with_typed_views
from parlour_protocol.replies import GameReview
from parlour_protocol.requests import GetReview, History, Ping, Retry
from parlour_protocol.reviews import MISTAKES_SHOWN, Decision, costliest_mistakes
from parlour_protocol.text import review_wording as wording
from parlour_protocol.text.arguments import named_game, refuse_extra
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.commands.tables import identify, return_to
from parlour_protocol.text.layout import LONGEST_LIST, columns
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.sentences import with_names
from parlour_protocol.text.table_state import told_apart
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import counted

_MISTAKES_IN_FULL = 3


def history(user: UserState, rest: str) -> Script[None]:
    game, words = named_game(user.registry, rest.split())
    refuse_extra(words[1:], "Type history alone, or with the name of a game.")
    request = History(game.name if game else None, words[0] if words else None)
    page = yield from ask(request, unknown_table="Type history alone, or with the name of a game.")
    if not page.games:
        user.show("There are no such games to list." if rest else wording.NO_GAMES)
        return
    games = page.games[:LONGEST_LIST]
    rows = [
        (past.table, wording.date(past), past.game, wording.outcome(past), wording.opponents(past))
        for past in games
    ]
    user.show(columns([("table", "date (UTC)", "game", "result", "against"), *rows]))
    if len(page.games) > len(games):
        user.show(f"For more: history {f'{game.name} ' if game else ''}{games[-1].table}")
    user.show("To see what your moves cost, type review and a table.")


def review(user: UserState, rest: str) -> Script[None]:
    refuse_extra(rest.split()[1:], "Name one table, or the number of a mistake.")
    if _is_a_number(rest):
        reply, number = _numbered_mistake(user, rest)
        user.show(_in_full(user, reply, number))
        return
    table = rest or (yield from _latest_table(user))
    reply = yield from ask(GetReview(table, brief=True), unknown_table="For a list: history")
    user.last_review = reply = evolve(reply, review=with_typed_views(reply.review, user.registry))
    user.show("\n\n".join(filter(None, _passages(user, reply))))


def _latest_table(user: UserState) -> Script[str]:
    if user.table_state:
        raise CommandError("This game is not over. To review an earlier one, see: history")
    if table := user.current_table or user.rematch_table:
        return table
    page = yield from ask(History())
    if not page.games:
        raise CommandError(f"{wording.NO_GAMES} Type a game's name to start one.")
    return page.games[0].table


def _passages(user: UserState, reply: GameReview) -> list[str]:
    review, scene, mistakes = reply.review, _scene(user, reply), _mistakes(reply)
    seats = [seat for seat in review.seats if seat.seat in (reply.mine or [seat.seat])]
    scores = ", ".join(f"{scene.whom(seat)} {score}" for seat, score in enumerate(review.scores))
    heading = scene.paint(f"\nReview of {review.game} at table {review.table}: {scores}.", "bold")
    if not review.unit:
        return [f"{heading}\n{wording.NO_CHOICES}"]
    passages = [f"{heading}\n{wording.about_costs(review.unit)}"]
    in_full, others = mistakes[:_MISTAKES_IN_FULL], mistakes[_MISTAKES_IN_FULL:]
    passages += [_in_full(user, reply, number) for number in range(1, len(in_full) + 1)]
    if others:
        renderer = user.registry[review.game].text(scene)
        rows = wording.mistakes_in_brief(len(in_full) + 1, others, review.unit, renderer)
        passages.append(f"The next costliest. To see one: review {len(in_full) + 1}\n{rows}")
    for seat in seats:
        grades = f"{wording.grades(seat, review.unit, scene)}\n{wording.timeouts(seat)}"
        passages += [grades.rstrip(), wording.luck(review, seat, scene)]
    if mistakes:
        passages.append("To play on from a mistake, type retry and its number: retry 1")
    elif any(seat.decisions for seat in seats):
        passages.append(wording.NO_MISTAKES)
    return passages


def retry(user: UserState, rest: str) -> Script[None]:
    reply, number = _numbered_mistake(user, rest)
    decision, scene = _mistakes(reply)[number - 1], _scene(user, reply)
    yield from identify(user)
    created = yield from ask(Retry(reply.review.table, decision.index))
    # The new table is known once the pushes that follow the reply have been read.
    yield from ask(Ping())
    chose = f"{scene.whom(decision.seat)} chose {with_names(decision.action, scene)}"
    user.show(f"Back at mistake {number}, where {chose}.\n")
    yield from return_to(user, created.table)


def _is_a_number(word: str) -> bool:
    """A table's id may be all digits too, but is longer."""
    return word.isascii() and word.isdigit() and len(word) <= len(str(MISTAKES_SHOWN))


def _numbered_mistake(user: UserState, word: str) -> tuple[GameReview, int]:
    if user.last_review is None:
        raise CommandError("Type review first. It numbers the mistakes of a finished game.")
    count = len(_mistakes(user.last_review))
    if not count:
        raise CommandError("The last review found no mistake.")
    if not (_is_a_number(word) and 1 <= int(word) <= count):
        numbers = f"a number from 1 to {count}" if count > 1 else "the number 1"
        raise CommandError(f"The last review listed {counted(count, 'mistake')}: give {numbers}.")
    return user.last_review, int(word)


def _mistakes(reply: GameReview) -> list[Decision]:
    """The user's own or, at somebody else's table, everybody's."""
    return costliest_mistakes(reply.review.decisions, reply.mine or range(len(reply.review.seats)))


def _in_full(user: UserState, reply: GameReview, number: int) -> str:
    review = reply.review
    renderer = user.registry[review.game].text(_scene(user, reply))
    return wording.mistake(number, _mistakes(reply)[number - 1], review.unit, renderer)


def _scene(user: UserState, reply: GameReview) -> Scene:
    return Scene(told_apart(reply.review.players), reply.mine, user.settings)

"""The commands `tables`, `who` and `stats`."""

from collections.abc import Sequence

from attrs import evolve

from parlour_protocol.games.spec import GameStats
from parlour_protocol.replies import TableInfo
from parlour_protocol.requests import Stats, Tables, Who
from parlour_protocol.text.arguments import read_game, refuse_extra
from parlour_protocol.text.command_generators import Script, ask
from parlour_protocol.text.layout import LONGEST_LIST, columns
from parlour_protocol.text.rating_wording import rating_lines
from parlour_protocol.text.table_state import listed_terms, told_apart
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import counted, quoted


def all_tables(request: Tables) -> Script[list[TableInfo]]:
    found: list[TableInfo] = []
    while True:
        page = yield from ask(request)
        found += page.tables
        if not page.more:
            return found
        request = evolve(request, after=found[-1].table)


def tables(user: UserState, rest: str) -> Script[None]:
    words = rest.lower().split()
    mine, finished = "mine" in words, "finished" in words
    words = [word for word in words if word not in ("mine", "finished")]
    request = Tables(_one_game(user, words), mine or finished)
    page = yield from ask(evolve(request, state="finished" if finished else None))
    found = list(page.tables)
    if page.more and not finished:
        # An open seat is what most people look for, and may lie beyond the first page.
        waiting = yield from ask(evolve(request, state="waiting"))
        found += [info for info in waiting.tables if info not in found]
    if not found:
        user.show("There are no tables to list. To open one for friends: host GAME")
        return
    found.sort(key=lambda info: info.state != "waiting")
    rows = [
        (info.table, info.game, info.state, _players_and_terms(user, info))
        for info in found[:LONGEST_LIST]
    ]
    user.show(columns([("table", "game", "state", "players"), *rows]))
    if len(found) > LONGEST_LIST:
        user.show("There are more. To see fewer: tables GAME, or tables mine")
    user.show("Type watch and a table, or join and a table that has a seat for you.")


def _one_game(user: UserState, words: Sequence[str]) -> str | None:
    """The name of the game that the words stand for, if there are any."""
    if not words:
        return None
    game, extra = read_game(user.registry, words)
    refuse_extra(extra, "Name one game.")
    return game.name


def _players_and_terms(user: UserState, info: TableInfo) -> str:
    game = user.registry.get(info.game)
    terms = listed_terms(info, game.spec.info().options if game else {})
    return ", ".join(told_apart(info.players)) + (f"; {terms}" if terms else "")


def who(user: UserState, after: str) -> Script[None]:
    page = yield from ask(Who(after or None))
    names = [player.name for player in page.players]
    people = [player.name for player in page.players if not player.offers]
    bots = [player.name for player in page.players if player.offers]
    place = f", after {quoted(after)} in the alphabet" if after else ""
    user.show(f"Here now{place}: {', '.join(people) or 'nobody with a name'}.")
    if bots:
        user.show(f"Ready to be named as opponents: {', '.join(bots)}.")
    if page.more:
        user.show(f"For more: who {names[-1]}")


def stats(user: UserState, rest: str) -> Script[None]:
    words = rest.split()
    if words and words[0].lower() == "reset":
        only = _one_game(user, words[1:])
        yield from ask(Stats(reset=only or True))
        user.show(f"Your statistics are reset{f' in {only}' if only else ''}.")
        return
    reply = yield from ask(Stats(rest or None))
    for game, figures in reply.stats.items():
        assert isinstance(figures, GameStats)
        title = user.scene.paint(user.registry[game].spec.title, "bold")
        user.show(f"{title}: {counted(figures.played, 'game')} played, {figures.won:,} won.")
        if figures.played:
            details = user.registry[game].text(user.scene).statistics(figures)
            user.show("\n".join(f"  {line}" for line in details.splitlines()))
        rating, opponents = (reply.ratings or {}).get(game), (reply.opponents or {}).get(game, ())
        user.show("\n".join(f"  {line}" for line in rating_lines(rating, opponents)))

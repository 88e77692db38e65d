"""All that the players were told, by any server, and its comparison with what is stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, TypeAlias

from attrs import Factory, define

from parlour_engine.game_results import GameResult, Placing
from parlour_engine.rating_model import NEWCOMER, rate

GAME = "cribbage"
Json: TypeAlias = dict[str, Any]
_IDS = 100, 101  # Any that are not the house's.


@define
class Turn:
    """One seat's decision. A player chooses afresh each time that it is prompted."""

    positions: set[str] = Factory(set)
    sent: set[str] = Factory(set)
    acknowledged: list[str] = Factory(list)


@define
class Table:
    turns: dict[tuple[int, int], Turn] = Factory(lambda: defaultdict(Turn))
    """By seat and turn."""
    results: list[Json] = Factory(list)


@define
class Ledger:
    """That of two players, who play only each other, in the same seats."""

    tables: dict[str, Table] = Factory(lambda: defaultdict(Table))
    refusals: list[str] = Factory(list)
    """Those that a sound server would not have made."""

    def totals(self) -> Counter[str]:
        turns = [turn for table in self.tables.values() for turn in table.turns.values()]
        return Counter(
            {
                "acknowledged moves": sum(len(turn.acknowledged) for turn in turns),
                "moves stored but never acknowledged": sum(not turn.acknowledged for turn in turns),
                "rated games": len(self.tables),
            }
        )

    def violations(self, records: dict[str, Json], stats: list[Json]) -> Iterator[str]:
        """`records` has the pair's stored games, as they ended, and `stats` each seat's."""
        yield from self.refusals
        for id, table in self.tables.items():
            if id in records:
                yield from (f"{each}, at {id}" for each in _check_moves(table, records[id]["log"]))
            else:
                yield f"lost: the table {id}"
        yield from self._check_results(records, stats)

    def _check_results(self, records: dict[str, Json], stats: list[Json]) -> Iterator[str]:
        """Works the ratings out again from the records."""
        ratings = dict.fromkeys(_IDS, NEWCOMER)
        for id, record in records.items():
            outcome, before = record["result"], ratings
            ratings = rate(_as_result(outcome), before)
            changes = [[round(each[player].mu) for each in (before, ratings)] for player in _IDS]
            for heard in self.tables[id].results:
                if any(heard[key] != outcome[key] for key in ("scores", "winners")):
                    yield f"two histories: another result was announced at {id}"
                if [[each["before"], each["after"]] for each in heard["ratings"]] != changes:
                    yield f"ratings: the changes announced at {id} were not {changes}"
        for seat, (rating, own) in enumerate(zip(ratings.values(), stats, strict=True)):
            wins = sum(seat in record["result"]["winners"] for record in records.values())
            due = round(rating.mu), len(records), wins, len(records) - wins
            stored = own.get("ratings", {}).get(GAME, {})
            [against] = own.get("opponents", {}).get(GAME, [{}])
            found = *map(stored.get, ["rating", "games"]), *map(against.get, ["won", "lost"])
            if found != due:
                yield f"ratings: a rating, games, wins and losses are {found}, and not {due}"


def _check_moves(table: Table, log: list[Json]) -> Iterator[str]:
    """Every move answers a prompt, so a seat's turns and its stored moves must pair off."""
    for seat in range(len(_IDS)):
        turns = [turn for (own, _), turn in sorted(table.turns.items()) if own == seat]
        stored = [entry["action"] for entry in log if entry["seat"] == seat]
        if len(stored) != len(turns):
            kind = "doubled" if len(stored) > len(turns) else "lost"
            yield f"{kind}: {len(stored)} moves are stored for {len(turns)} turns"
        for turn, action in zip(turns, stored, strict=False):
            if len(turn.positions) > 1:
                yield "two histories: one turn was prompted in different positions"
            if len(turn.acknowledged) > 1:
                yield f"two histories: one turn was acknowledged as each of {turn.acknowledged}"
            if action not in (turn.acknowledged or turn.sent):
                yield f"lost: {action} is stored in place of {turn.acknowledged or turn.sent}"


def _as_result(outcome: Json) -> GameResult:
    won = [seat in outcome["winners"] for seat in range(len(_IDS))]
    placings = [
        Placing(id, None, 2 - wins, 0, wins, False) for id, wins in zip(_IDS, won, strict=True)
    ]
    return GameResult("", GAME, 1, 0, False, True, False, True, False, placings)

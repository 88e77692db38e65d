"""`parlour review`."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from parlour.arena.progress import progress
from parlour.failure import Failure
from parlour.flags import Count, GameFiles
from parlour.installed_games import use_game_files
from parlour.replay.record_file import BadRecord, RecordFile, read_record
from parlour.review import report
from parlour.review.players import player_costs
from parlour.review.run import choices_of, review_games
from parlour_bots.cores import usable_cores
from parlour_protocol.codec import dumps
from parlour_protocol.wording import counted, listed, printable, quoted

# Starting a worker takes a second or two, and it should have as much to do.
_DECISIONS_FOR_A_WORKER = 150
_NAMES_LISTED = 10


def review(
    *files: Annotated[Path, Parameter(name="FILE", required=True, allow_leading_hyphen=True)],
    json: bool = False,
    player: str | None = None,
    worst: Annotated[int, Parameter(validator=Number(gte=0))] = 3,
    workers: Count | None = None,
    game_file: GameFiles = None,
) -> None:
    """Put a price on every move in some records, and show the worst.

    Parameters
    ----------
    files
        A record, or a folder such as `parlour arena --records` writes. Use - for standard input.
    json
        Print every decision and each player's figures as JSON.
    player
        Review only this player's moves, which is quicker.
    worst
        How many of each player's worst positions to show.
    workers
        How many processes to search in. By default, one for each core.
    """
    use_game_files(game_file)
    try:
        records = [read_record(path) for path in _record_paths(files)]
    except BadRecord as error:
        raise Failure(str(error)) from None
    _check_player(player, records)
    total = sum(len(choices_of(record.played(), player)) for record in records)
    workers = workers or min(usable_cores(), 1 + total // _DECISIONS_FOR_A_WORKER)
    games = (record.played() for record in records)
    with (
        progress(total, "decisions") as advance,
        closing(review_games(games, workers, player, advance)) as made,
    ):
        reviews = list(zip(records, made, strict=True))
    players = player_costs(reviews, worst)
    nothing = f"There is no decision to review in {counted(len(records), 'record')}."
    if json:
        output = dumps(report.as_json(reviews, players)).decode()
    else:
        output = "\n\n".join(report.as_text(players)) or nothing
    try:
        print(output, flush=True)
    except BrokenPipeError:  # The user quit the pager.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _record_paths(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(path.glob("[!.]*.[jJ][sS][oO][nN]")):
            yield from found
        else:
            raise Failure(
                f"The folder {printable(str(path))} has no record: no name ends in .json."
            )


def _check_player(player: str | None, records: Sequence[RecordFile]) -> None:
    names = dict.fromkeys(name for file in records for name in file.record.players if name)
    if player is not None and player not in names:
        some = listed(map(quoted, list(names)[:_NAMES_LISTED]), "or")
        raise Failure(f"Nobody in these records is called {quoted(player)}: try {some}.")

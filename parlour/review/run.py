"""Has `expert` appraise the moves of many games, in worker processes if that is worth it."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import redirect_stdout
from itertools import chain, islice, tee
from threading import Thread
from typing import TypeAlias

from parlour.failure import Failure
from parlour.game_files import describe
from parlour.installed_games import installed_games
from parlour_bots.review import appraise
from parlour_engine.review.moves import Move
from parlour_engine.review.summary import PlayedGame, summarise
from parlour_protocol.codec import Fields, decode_prompt, plain
from parlour_protocol.reviews import Appraisal, Review
from parlour_protocol.wording import printable

_Question: TypeAlias = tuple[int, Fields, str, float]
"""A move's index, its prompt as JSON, its action, and the effort that it gets."""

_MOVES_IN_A_BATCH = 20
_BATCHES_AHEAD = 8


def review_games(
    games: Iterable[PlayedGame],
    workers: int,
    player: str | None = None,
    advance: Callable[[int], None] = lambda done: None,
) -> Generator[Review, None, None]:
    """Reviews one player's moves, or everybody's. `advance` is told how many are done."""
    ahead, behind = tee(games)
    questions = (
        (move.index, plain(move.prompt), move.action, game.effort)
        for game in ahead
        for move in choices_of(game, player)
    )
    batches = iter(lambda: list(islice(questions, _MOVES_IN_A_BATCH)), [])
    answers = map(_appraise_batch, batches) if workers == 1 else _in_workers(batches, workers)
    appraisals, done = chain.from_iterable(answers), 0
    for game in behind:
        by_index = {}
        for move in choices_of(game, player):
            by_index[move.index] = next(appraisals)
            advance(done := done + 1)
        yield summarise(game, by_index)


def choices_of(game: PlayedGame, player: str | None) -> list[Move]:
    return [move for move in game.choices if player in (None, game.players[move.prompt.seat])]


def _in_workers(batches: Iterator[list[_Question]], workers: int) -> Iterator[list[Appraisal]]:
    # numpy would start a thread for every core in each worker.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    waiting = deque[Future[list[Appraisal]]]()
    try:
        for batch in batches:
            waiting.append(pool.submit(_appraise_batch, batch))
            if len(waiting) > _BATCHES_AHEAD * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    except BrokenExecutor:
        raise Failure("A worker was killed. If memory is short, give fewer --workers.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


def _appraise_batch(questions: Sequence[_Question]) -> list[Appraisal]:
    games, appraisals = installed_games(), []
    for index, fields, action, effort in questions:
        try:
            # Whatever an added game prints must not spoil the report.
            with redirect_stdout(sys.stderr):
                prompt = decode_prompt(fields, games)
                appraisals.append(appraise(games[prompt.game], prompt, action, effort))
        except Exception as error:
            place = f"`log[{index}]` of table {printable(fields['table'])}"
            raise Failure(f"The expert failed at {place}: {describe(error)}") from None
    return appraisals

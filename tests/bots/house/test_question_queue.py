"""Who goes next, and how much is kept."""

from itertools import count

from parlour_bots.cores import usable_cores
from parlour_bots.house.effort import effort_for
from parlour_bots.house.question_queue import (
    NOBODY,
    REVIEWED,
    MoveToAppraise,
    Question,
    QuestionQueue,
    place_of,
)
from parlour_protocol.pushes import Prompt


def question(table, *share, seated=True, game="hearts"):
    return Question(Prompt(table, game, 0, 1, {}, ["a", "b"], None), place_of(share, seated), print)


def queue_of(*questions, held=()):
    queue = QuestionQueue(held)
    for each in questions:
        queue.put(each)
    return queue


async def tables_in(queue):
    return [(await queue.take()).prompt.table for _ in range(queue.backlog())]


async def test_players_go_before_watchers_and_watchers_before_empty_tables():
    watched, left = question("watched", "a", "1", seated=False), question("left", "a", "2")
    queue = queue_of(left, question("empty"), watched, question("back"))
    queue.move("left", NOBODY)
    queue.move("back", place_of(["b", "3"], seated=True))
    assert await tables_in(queue) == ["back", "watched", "empty", "left"]


async def test_a_review_waits_for_all_play_and_is_no_reason_to_search_less():
    piece = MoveToAppraise(question("over").prompt, (REVIEWED, "a", "1"), print, "a")
    queue = queue_of(piece, question("empty"), question("seated", "a", "1"))
    assert await tables_in(queue) == ["seated", "empty"]
    assert (queue.backlog(), await queue.take()) == (0, piece)


async def test_new_guests_give_their_address_no_more_turns():
    crowd = [question("crowd", "192.0.2.1", str(guest)) for guest in range(30)]
    queue = queue_of(*crowd, *(question("ann", "192.0.2.2", "ann") for _ in range(3)))
    assert (await tables_in(queue))[:6] == ["crowd", "ann"] * 3


async def test_nothing_is_kept_of_tables_that_have_ended_even_during_a_compile():
    games = ["hearts", "pairs"] * 1000
    questions = [question(str(n), str(n), "1", game=game) for n, game in enumerate(games)]
    queue = queue_of(*questions, held=["pairs"])
    assert (len(queue), queue.backlog()) == (2000, 1000)
    for table in range(2000):
        queue.drop(str(table))
    queue.release("pairs")
    assert not any([len(queue), queue.backlog(), queue._by_table, queue._by_place])
    assert not any(turns._branches for turns in queue._by_urgency)


async def test_a_full_queue_still_has_room_for_a_person():
    queue, tables = QuestionQueue(), count()
    while queue.has_room_for(NOBODY):
        queue.put(question(str(next(tables))))
    assert len(queue) == 10_000
    assert queue.has_room_for(place_of(["a", "1"], seated=True))


def test_effort_falls_with_the_wait_but_only_in_a_backlog():
    assert [effort_for(waited, backlog=50) for waited in (0, 0.12, 5)] == [1, 0.25, 0]
    assert effort_for(5, backlog=2) == 1


def test_a_quota_of_cpu_time_limits_the_cores(tmp_path, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    assert usable_cores(tmp_path) == 64
    for name, text in {
        "proc/self/cgroup": "0::/slice/parlour\n",
        "sys/fs/cgroup/slice/cpu.max": "250000 100000\n",
        "sys/fs/cgroup/slice/parlour/cpu.max": "max 100000\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == 3

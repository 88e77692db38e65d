import random
from copy import deepcopy

import pytest

from parlour_engine.store import move_logs
from parlour_protocol.records import Entry
from tests.lobbies import Parlour
from tests.stores import open_store


@pytest.mark.parametrize("seed", range(3))
def test_compacting_only_some_tables_loses_and_repeats_nothing(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(move_logs, "_BATCHES_DELETED_AT_ONCE", 2)
    luck, store = random.Random(seed), open_store(tmp_path)
    written, committed = {table: [] for table in "abcd"}, {table: [] for table in "abcd"}
    for number in range(300):
        table = luck.choice("abcd")
        match luck.choices(["move", "compact", "commit", "crash"], [8, 3, 4, 1])[0]:
            case "move":
                written[table].append(Entry("act", 0, str(number)))
                store.logs.append(table, written[table][-1])
            case "compact":
                store.logs.compact([table], now=0)
            case "commit":
                store.commit()
                committed = deepcopy(written)
            case "crash":
                store.close()
                store, written = open_store(tmp_path), deepcopy(committed)
        assert {table: list(store.logs.read(table)) for table in written} == written
    store.close()


def test_too_many_recent_moves_are_compacted_a_few_tables_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(move_logs, "_MOST_UNCOMPACTED", 20)
    parlour = Parlour(tmp_path)
    ann = parlour.connect()
    tables = [ann.create("chessguess") for _ in range(20)]
    for _ in tables:
        ann.move()
    parlour.deliver(parlour.lobby.tick(parlour.now))
    assert parlour.store.logs.uncompacted() == tables[4:]

from parlour_engine.timers import Timers


def test_keys_come_due_in_order_at_their_latest_deadline():
    timers = Timers()
    for key, deadline in [("a", 1), ("b", 2), ("c", 3), ("d", 9), ("a", 4)]:
        timers.set(key, deadline)
    timers.cancel("c")
    assert list(timers.due(5)) == ["b", "a"]
    assert timers.earliest() == 9


def test_cancelled_deadlines_do_not_pile_up():
    timers = Timers()
    for move in range(10_000):
        timers.set("seat", 10**6 + move)
    assert len(timers._heap) < 200
    assert list(timers.due(10**7)) == ["seat"]

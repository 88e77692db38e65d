"""Properties that every registered game must have."""

import random
from collections import Counter

import attrs
import pytest

from parlour_engine.chance import Chance
from parlour_protocol import codec
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import TableEvent
from parlour_protocol.validation import structure
from tests.games import GAMES, REGISTRY, RULES, at_random, new_table, play_out


def variations():
    """Each game at its least and most seats, and with each switch or choice changed in turn."""
    for game in RULES:
        info = GAMES[game].info()
        for seats in sorted(set(info.seats)):
            yield pytest.param((game, {"seats": seats}), id=f"{game}-{seats}")
        for name, option in info.options.items():
            values = [True, False] if isinstance(option.default, bool) else option.choices or []
            for value in values:
                if value != option.default:
                    yield pytest.param((game, {name: value}), id=f"{game}-{name}={value}")


@pytest.fixture(params=list(variations()))
def make_table(request):
    game, options = request.param
    return lambda seed: new_table(game, seed=str(seed), **options)


def decisions(table, seed, most=120):
    """Plays at random, and yields each prompt before answering it."""
    rng = random.Random(seed)
    for _ in range(most):
        if not table.turns:
            return
        prompt = table.prompt(rng.choice(sorted(table.turns)))
        yield prompt
        table.act(prompt.seat, rng.choice(prompt.legal))


def everything_seen(table):
    views = [table.game.view(seat) for seat in (None, *range(table.game.seats))]
    return codec.dumps([views, [table.prompt(seat) for seat in table.turns]])


def test_a_game_ends_with_a_score_for_each_seat(make_table):
    table = make_table(1)
    play_out(table, at_random(1))
    assert table.outcome.reason == "finished"
    assert len(table.outcome.scores) == table.game.seats
    assert set(table.outcome.winners) <= set(range(table.game.seats))
    assert table.game.view(None).phase == "over"


def test_legal_actions_are_accepted_in_any_letter_case(make_table):
    table = make_table(2)
    for prompt in decisions(table, 2, most=60):
        assert len(set(prompt.legal)) == len(prompt.legal) > 0
        for action in prompt.legal[:: max(1, len(prompt.legal) // 8)]:
            assert table.game.read_action(prompt.seat, f" {action.swapcase()} ") == action
        table.game.copy().apply(prompt.seat, prompt.legal[-1])


def test_just_the_listed_actions_are_legal(make_table):
    table, earlier = make_table(2), []
    for prompt in decisions(table, 2, most=40):
        some = prompt.legal[:: max(1, len(prompt.legal) // 4)]
        earlier += some
        for verb, *words in map(str.split, some):
            near = [[verb, *words[::-1]], [verb, *words, *words[-1:]], [verb, *words[:1] * 3]]
            for action in (*earlier[-12:], *map(" ".join, near), f"{verb}  {' '.join(words)}"):
                assert table.game.is_legal(prompt.seat, action) == (action in prompt.legal), action


def test_all_other_actions_are_refused_with_a_reason_and_change_nothing(make_table):
    actions = {action for prompt in decisions(make_table(3), 3) for action in prompt.legal}
    verbs = sorted({action.split()[0] for action in actions})
    mangled = [f"{verb} {tail}" for verb in verbs for tail in ("x", "0 0 0 0", "\x1b[2J", "²")]
    table, rng = make_table(4), random.Random(4)
    for prompt in decisions(table, 4, most=60):
        before = everything_seen(table)
        others = rng.sample(sorted(actions), min(10, len(actions)))
        for action in {*others, *verbs, *mangled, "", "dance"} - set(prompt.legal):
            with pytest.raises(Refusal) as refusal:
                table.act(prompt.seat, action)
            assert refusal.value.code == "illegal_action"
            assert refusal.value.message.isprintable()
            assert refusal.value.message.endswith((".", "?"))
        assert everything_seen(table) == before


def test_the_same_seed_and_moves_give_the_same_game(make_table):
    def history(seed):
        table = make_table(seed)
        return codec.dumps([table.opening, play_out(table, at_random(5)), table.outcome])

    assert history(5) == history(5) != history(6)


def test_an_open_prompt_stays_the_same_whatever_other_seats_do(make_table):
    table, first_seen = make_table(7), {}
    for _ in decisions(table, 7):
        for prompt in map(table.prompt, table.turns):
            assert first_seen.setdefault(prompt.turn, prompt) == prompt


def test_later_moves_do_not_alter_what_was_handed_out(make_table):
    table, decide = make_table(8), at_random(8)
    handed_out = [(table.opening, codec.dumps(table.opening))]
    while table.turns:
        prompt = table.prompt(min(table.turns))
        handed_out.append((prompt, codec.dumps(prompt)))
        events = table.act(prompt.seat, decide(prompt))
        handed_out.append((events, codec.dumps(events)))
    assert all(codec.dumps(thing) == encoded for thing, encoded in handed_out)


def test_prompts_events_and_details_survive_the_wire(make_table):
    table = make_table(9)
    spec = table.game.spec
    prompts = list(decisions(make_table(9), 9, most=60))
    events = table.opening + play_out(table, at_random(9))
    for push in prompts + [TableEvent("test", spec.name, event) for event in events]:
        line = codec.encode(push)
        assert codec.encode(codec.decode_push(codec.parse(line), REGISTRY)) == line
    detail = codec.plain(table.outcome.detail)
    assert codec.plain(structure(detail, spec.detail)) == detail


def test_events_do_not_use_the_names_in_their_envelope(make_table):
    for event in make_table(0).game.spec.events:
        assert not {"type", "table", "rules", "kind", "private"} & attrs.fields_dict(event).keys()


def test_a_view_shows_nothing_that_changes_when_the_hidden_part_is_dealt_again(make_table):
    table = make_table(10)
    game = table.game
    refused = [
        action for prompt in decisions(make_table(11), 11, most=9) for action in prompt.legal[:2]
    ]
    for prompt in decisions(table, 10, most=70):
        seat = prompt.seat
        imagined = game.imagine(prompt.view, seat, Chance(f"twin {prompt.turn}"))
        assert seat in imagined.to_act()
        assert list(imagined.legal(seat)) == list(prompt.legal)
        for viewer in (seat, None):
            assert codec.dumps(imagined.view(viewer)) == codec.dumps(game.view(viewer))
        for action in set(refused) - set(prompt.legal):
            assert imagined.objection(seat, action) == game.objection(seat, action)


def test_an_imagined_game_can_be_played_to_the_end(make_table):
    table, rng = make_table(12), random.Random(12)
    *_, prompt = decisions(table, 12, most=9)
    imagined = table.game.imagine(prompt.view, prompt.seat, Chance("twin"))
    while seats := imagined.to_act():
        imagined.apply(seats[0], rng.choice(imagined.legal(seats[0])))
    assert imagined.view(None).phase == "over"


def test_statistics_fit_their_class_from_the_first_game_on(make_table):
    table, totals = make_table(13), Counter()
    game = table.game
    assert game.statistics(totals).played == 0
    for _ in ("cut short", "played out"):
        totals["played"] += 1
        game.tally(0, False, totals)
        play_out(table, at_random(13))
    stats = structure(codec.plain(game.statistics(totals)), game.spec.stats)
    assert stats.played >= 2
    assert all(type(total) is int for total in totals.values())


@pytest.mark.parametrize("game", RULES)
def test_the_rules_fit_a_plain_terminal(game):
    rules = GAMES[game].rules
    assert rules.isascii()
    assert max(map(len, rules.splitlines())) < 80

"""The games' tables, shown positions that come straight from the rules."""

import json
import random
import re
from itertools import islice
from pathlib import Path

import pytest
from playwright.sync_api import expect

from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol import codec
from parlour_protocol.cards import PACK, card_name
from parlour_protocol.games import gambler_wheel
from tests.authored_games import EXAMPLES
from tests.games import registry_with

REGISTRY = registry_with(*EXAMPLES.glob("*.py"))
NAMES = ["Ann", "<b>Bob</b>", "Bartholomew_the_3rd", "Di", "Eve", "Flo", "Gus"]
# The room that the page leaves for the felt.
BOXES = {"upright": (360, 528), "sideways": (640, 248), "desktop": (936, 688)}
# The box, the seat, whether it is a replay, and the step from one scene that is shown to the next.
READERS = [
    ("upright", 0, False, 1),
    ("sideways", 0, False, 2),
    ("desktop", None, False, 4),
    ("upright", 0, True, 4),
]
TABLES = [
    ("hearts", 4, {"hands": 1, "jack": True}),
    ("cribbage", 2, {"target": 31, "muggins": True}),
    ("cribbage", 2, {"target": 361, "skunk_line": 0, "hands": 2}),
    ("gambler", 2, {"start": 0, "goal": 10}),
    ("gambler", 5, {}),
    ("pairs", 1, {}),
    *(("chessguess", 1, {"variant": each}) for each in ("classic", "full", "hidden", "attacks")),
    ("kuhn", 2, {}),
    ("liars", 3, {"dice": 2}),
    ("ohhell", 7, {"cards": 2, "deals": 1}),
    ("tictactoe", 2, {}),
]


def scenes(game, seats, options=None, seat=0, replay=False, setup=None):
    """A game of random moves. Each of the seat's own is the hint in the scene before it."""
    table = RunningGame("t", REGISTRY, GameConfig(game, seats, "drawn", options, setup))
    luck, events = random.Random(game), table.opening
    while True:
        mover = min(table.turns, default=None)
        action = None if mover is None else luck.choice(table.game.legal(mover))
        is_asked = seat in table.turns and not replay
        yield {
            "view": codec.plain(table.game.view(seat)),
            "seat": seat,
            "players": NAMES[:seats],
            "toAct": sorted(table.turns),
            "legal": list(table.game.legal(seat)) if is_asked else None,
            "events": [{"kind": event.kind, **codec.plain(event)} for event in events],
            "hint": action if is_asked and mover == seat else None,
            "openViews": [codec.plain(table.game.view(s)) for s in range(seats)]
            if replay
            else None,
            "isReplay": replay,
            "animate": False,
        }
        if mover is None:
            return
        events = table.act(mover, action)


def around(kind, *table, **how):
    """The scene before the first that has this kind of event, and that one."""
    earlier = None
    for scene in scenes(*table, **how):
        if any(event["kind"] == kind for event in scene["events"]):
            return earlier, scene
        earlier = scene
    raise AssertionError(f"No {kind} in this game")


def varied(scenes, most):
    """The first scene of each sort, since the rest would cost time and show nothing new."""
    firsts = {}
    for scene in islice(scenes, most):
        kinds = frozenset(e.get("game", e["kind"]) for e in scene["events"] if e["kind"] != "cash")
        firsts.setdefault((kinds, scene["view"]["phase"], str(scene["hint"])[:3]), scene)
    return list(firsts.values())


@pytest.fixture
def page(site):
    """The app's page, with its styles and its security policy, and none of its script."""
    page = site.open("about:blank")
    page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto("/")
    page.evaluate(Path(__file__).with_name("table_probe.js").read_text())
    return page


def probe(page, method, *arguments):
    """Playwright is far quicker with one string than with what is in it."""
    call = f"async (them) => JSON.stringify(await probe.{method}(...JSON.parse(them)) ?? null)"
    return json.loads(page.evaluate(call, json.dumps(arguments)))


def lay(page, game, box, *first_scenes):
    probe(page, "lay", codec.plain(REGISTRY[game].spec.info()), *BOXES[box])
    return probe(page, "follow", first_scenes)


def cards_held(scene):
    """Those that must be seen: the seat's own, or everybody's in a replay."""
    views = scene["openViews"] or [scene["view"]]
    held = [view.get("hand") or view.get("grid") or view.get("card", []) for view in views]
    return {card_name(word) for word in re.findall(r"\w+", str(held)) if word in PACK}


def test_every_table_fits_offers_only_legal_moves_and_marks_the_way_to_a_hint(page):
    for game, seats, options in TABLES:
        for box, seat, replay, step in READERS:
            shown = varied(scenes(game, seats, options, seat, replay), 4 if seats == 1 else 60)[
                ::step
            ]
            for scene, report in zip(shown, lay(page, game, box, *shown), strict=True):
                where = game, options, box, scene
                assert report["misplaced"] == [], where
                assert set(report["offered"]) <= set(scene["legal"] or ()), where
                assert bool(report["usable"]) == bool(scene["legal"]), where
                assert report["sent"] == ([scene["hint"]] if scene["hint"] else []), where
                assert cards_held(scene) <= set(report["cards"]), where


def test_axe_finds_nothing_wrong_with_any_table(page, axe):
    positions = [
        ("hearts", around("trick", "hearts", 4, replay=True)),
        ("cribbage", around("show", "cribbage", 2)),
        ("gambler", around("race", "gambler", 5)),
        ("pairs", around("paired", "pairs", 1)),
        ("chessguess", around("guessed", "chessguess", 1)),
        ("ohhell", around("moved", "ohhell", 3, seat=1)),
    ]
    for game, shown in positions:
        lay(page, game, "upright", *shown)
        assert axe(page) == [], game


def test_each_of_thirteen_cards_has_room_for_a_thumb_on_a_phone(page):
    lay(page, "hearts", "upright", {**next(scenes("hearts", 4)), "hint": None})
    fits = """(cards) => cards.map((card) => {
      const { x, y } = card.getBoundingClientRect();
      const corners = [[3, 3], [44, 3], [3, 44], [44, 44]];
      return corners.every(([dx, dy]) => card.contains(document.elementFromPoint(x + dx, y + dy)));
    })"""
    assert (
        page.get_by_role("group", name="Your hand").get_by_role("button").evaluate_all(fits)
        == [True] * 13
    )


def test_letters_pick_a_pair_and_guess_a_piece(page):
    scene = {**next(scenes("pairs", 1)), "hint": None}
    lay(page, "pairs", "upright", scene)
    page.keyboard.type(scene["legal"][0].removeprefix("pair ").replace(" ", "").lower())
    assert page.evaluate("probe.sent") == scene["legal"][:1]
    lay(
        page,
        "chessguess",
        "upright",
        {**next(scenes("chessguess", 1, {"variant": "hidden"})), "hint": None},
    )
    for key in "ArrowDown", "ArrowRight", "Enter", "n":
        page.keyboard.press(key)
    assert page.evaluate("probe.sent") == ["guess N b7"]


def test_focus_goes_to_a_card_that_can_be_played_but_is_never_taken_from_talk(page):
    hands = [{**scene, "hint": None} for scene in islice(scenes("hearts", 4), 12)]
    lay(page, "hearts", "upright")
    for scene in hands:
        probe(page, "table.show", scene)
        if scene["legal"] and scene["view"]["phase"] == "play":
            assert page.evaluate("document.activeElement.dataset.act") in scene["legal"]
    page.evaluate(
        "document.querySelector('main').appendChild(document.createElement('input')).focus()"
    )
    probe(page, "table.show", hands[0])
    expect(page.locator("main > input")).to_be_focused()


def test_cards_fly_a_count_is_lit_item_by_item_and_the_wheel_stops_at_its_slot(page):
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 100})
    page.evaluate(
        "{ const wait = setTimeout; window.setTimeout = (f, ms) => wait(f, ms / 100); } 0"
    )

    def watch(game, before, scene, selector, **how):
        lay(page, game, "upright", {**before, "hint": None})
        return probe(page, "watch", {**scene, "animate": True, **how}, selector)

    before, taken = around("trick", "hearts", 4)
    trick = ", ".join(card_name(code) for _, code in taken["view"]["tricks"][0])
    assert watch("hearts", before, taken, ".trick .card")[-1] == trick
    assert watch("hearts", before, taken, ".leaving")[0] == trick
    expect(page.locator(".leaving, .trick .card")).to_have_count(0)

    before, shown = around("show", "cribbage", 2)
    items = [
        item for event in shown["events"] if event["kind"] == "show" for item in event["items"]
    ]
    for how in {}, {"animate": False, "lingers": True}:
        lit = watch("cribbage", before, shown, ".show .lit .card", **how)
        assert [set(each.split(", ")) for each in lit] == [
            set(map(card_name, item["cards"])) for item in items
        ]

    before, raced = around("race", "gambler", 2)
    [race], [spin] = ([e for e in raced["events"] if e["kind"] == k] for k in ("race", "wheel"))
    calls = watch("gambler", before, raced, ".called")
    assert calls == [
        "They\N{RIGHT SINGLE QUOTATION MARK}re off!",
        f"{gambler_wheel.HORSES[race['winner']]} wins",
    ]
    under_the_pointer = """() => {
      const { x, y, width } = document.querySelector(".wheel").getBoundingClientRect();
      const there = document.elementsFromPoint(x + width / 2, y + width * 0.09);
      return there.find((element) => element.matches(".wedge")).nextSibling.textContent;
    }"""
    page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    assert page.evaluate(under_the_pointer) == spin["game"]


def test_what_is_printed_on_the_wheel_and_the_bets_is_what_the_rules_have(page):
    facts = page.evaluate("async () => ({ ...(await import('/static/games/gambler/facts.js')) })")
    for name in "WHEEL", "HORSES":
        assert tuple(facts[name]) == getattr(gambler_wheel, name)
    assert (facts["RACE_STEPS"], facts["TICKET_PRICE"]) == (
        gambler_wheel.RACE_STEPS,
        gambler_wheel.TICKET_PRICE,
    )
    lines = {game: each.announcement for game, each in gambler_wheel.DESCRIPTIONS.items()}
    assert {game: line for game, (_, line) in facts["GAMES"].items()} == lines
    bets = {
        bet: gambler_wheel.Bet(kind["prize"], kind["winsIf"])
        for kind in facts["BETS"]
        for bet in kind["bets"]
    }
    assert bets == gambler_wheel.BETS

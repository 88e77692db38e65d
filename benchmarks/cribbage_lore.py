"""Makes the tables that `expert` plays cribbage by, from nothing but the house's own play.

    python benchmarks/cribbage_lore.py [FILE]

Each round watches some games, of `tyro` at first and then of `expert` with the last round's
tables. From them come the habits of play, the spreads of points and the chance of winning at each
score. Then every discard, opening lead and first reply is worked out afresh against such a player.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod
from pathlib import Path
from typing import Any

import numpy as np
from attrs import Factory, define, evolve
from numpy.typing import NDArray

from parlour.registry import installed_games
from parlour_bots.cribbage import expert, search, tyro
from parlour_bots.cribbage.discards import CRIB_POINTS
from parlour_bots.cribbage.hands import (
    DISTINCT,
    FIRST,
    FOURS,
    HANDS,
    NUMBER,
    PAIRS,
    POINTS,
    RANKS,
    SHOW_SCORES,
    WITH,
    Floats,
    Ints,
    rank_of,
    share_possible,
)
from parlour_bots.cribbage.lore import FILE, LONGEST_GAME, NO_LEAD, PEGGING_SCORES, Lore
from parlour_bots.cribbage.pegging import choices_of, new_field, outlook
from parlour_bots.luck import luck_for
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.cards import PACK, SUITS, Card
from parlour_protocol.events import Event
from parlour_protocol.games.cribbage import CribbageView, NewDeal, Pegged, Shown
from parlour_protocol.pushes import Prompt

# The games watched in each round, and in a last look at the finished player. They are long, so
# that few deals are cut short or played for the board.
GAMES = 100, 60, 160
TARGET = 361
# A discard that is this many points worse than the best is e times less likely. It stands in for
# suits, the score and differences of taste.
TOLERANCE = 0.3
# The share of hands that are taken to be split at random, as one is for a flush.
WHIM = 0.03
# Beyond this many points, one bad reply is as unlikely as another.
WORST_LOSS = 1.5
FOUR_CARD_HANDS = HANDS[FOURS]
POINTS_AHEAD = np.subtract.outer(*[np.arange(search.MOST_PEGGED, dtype=float)] * 2)


@define
class Watched:
    """Whole deals, with the non-dealer's figure first wherever there are two."""

    pegged: list[list[tuple[int, int]]] = Factory(list)
    """Each deal's pegging, as the two totals after every score."""
    shown: list[tuple[int, int, int]] = Factory(list)
    """The two hands, and the crib together with heels."""
    choices: list[list[tuple[int, int, int, int]]] = Factory(list)
    """The traits of each rank that could have been played, with the one that was played first."""

    def game(self, decide: Callable[[Prompt[Any]], str], seed: str) -> None:
        table = RunningGame(
            seed, installed_games(), GameConfig("cribbage", 2, seed, {"target": TARGET})
        )
        events = list(table.opening)
        while table.turns:
            prompt = table.prompt(min(table.turns))
            action = decide(prompt)
            self._note_choice(prompt, action)
            events += table.act(prompt.seat, action)
        starts = [at for at, event in enumerate(events) if isinstance(event, NewDeal)]
        for start, end in pairwise(starts):
            self._note_deal(events[start:end])

    def _note_choice(self, prompt: Prompt[Any], action: str) -> None:
        view: CribbageView = prompt.view
        if len(view.hand) not in (2, 3) or len(prompt.legal) == 1:
            return
        played = evolve(view, played=[*view.played, (prompt.seat, action[-2:])])
        *_, choice = choices_of(played, prompt.seat)
        by_rank = search.pegs_by_rank(choice.pile, choice.count)
        ranks = dict.fromkeys([choice.rank, *(rank_of(legal[-2:]) for legal in prompt.legal)])
        traits = partial(search.traits, choice.pile, choice.count, answerable=choice.answerable)
        self.choices.append([traits(rank, search.pegs(by_rank, rank)) for rank in ranks])

    def _note_deal(self, events: list[Event]) -> None:
        assert isinstance(events[0], NewDeal)
        heels, totals = 0, [(0, 0)]
        for event in events:
            if isinstance(event, Pegged) and event.items[0].name == "heels":
                heels = event.points
            elif isinstance(event, Pegged):
                dealers = event.points * (event.seat == events[0].dealer)
                totals.append((totals[-1][0] + event.points - dealers, totals[-1][1] + dealers))
        first, second, crib = (event.points for event in events if isinstance(event, Shown))
        self.pegged.append(totals)
        self.shown.append((first, second, crib + heels))


def fit_habits(choices: list[list[tuple[int, int, int, int]]]) -> Floats:
    """Scales each trait's odds until cards that have it are chosen as often as they really were."""
    traits = np.array([option for options in choices for option in options])
    sizes = [len(options) for options in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    seen = np.bincount(traits[starts].ravel(), minlength=search.TRAITS)
    habits = np.ones(search.TRAITS)
    for _ in range(100):
        for column in traits.T:
            odds = habits[traits].prod(axis=1)
            chances = odds / np.add.reduceat(odds, starts).repeat(sizes)
            expected = np.bincount(column, chances, search.TRAITS)
            # One choice imagined each way keeps a rare trait's odds near 1.
            steps = (seen + 1) / (expected + 2 * habits / (1 + habits))
            habits = np.where(expected > 0, habits * steps, habits)
    return habits.clip(0.001, 1000)


def frequencies(outcomes: Ints, *shape: int) -> Floats:
    counts = np.zeros(shape)
    np.add.at(counts, tuple(np.minimum(outcomes, np.array(shape) - 1).T), 1)
    counts /= len(outcomes)
    return counts


def pegs_out_first(pegged: list[list[tuple[int, int]]]) -> Floats:
    # Half a win each way answers for the needs that no deal met.
    first, both = np.full([PEGGING_SCORES] * 2, 0.5), np.ones([PEGGING_SCORES] * 2)
    for totals in pegged:
        for (before, dealers), (after, _) in pairwise(totals):
            first[before + 1 : after + 1, dealers + 1 : totals[-1][1] + 1] += 1
        both[1 : totals[-1][0] + 1, 1 : totals[-1][1] + 1] += 1
    first /= both
    return first


def winning_chances(pegging: Floats, out_first: Floats, shows: Floats) -> Floats:
    """Works back from the game hole. The dealer always pegs, so no score depends on itself."""
    size, peg, show = LONGEST_GAME + 1, len(pegging), len(shows)
    # Each table is by the points needed, with a margin before them for a seat that has gone out.
    before_deal, before_shows = np.zeros((size, size)), np.zeros((peg + size, peg + size))
    after_deal = np.zeros((show + size, show + size))
    after_deal[: show + 1] = before_shows[: peg + 1] = 1
    pegging, shows = pegging[::-1, ::-1].copy(), shows[::-1, ::-1].copy()
    for total in range(2, 2 * size):
        needs = [(first, total - first) for first in range(1, size) if 0 < total - first < size]
        for first, dealers in needs:
            ends = before_shows[first + 1 : first + 1 + peg, dealers + 1 : dealers + 1 + peg]
            chance = (pegging * ends).sum()
            if max(first, dealers) < peg:
                both_out = pegging[: peg - first, : peg - dealers].sum()
                chance -= both_out * (1 - out_first[first, dealers])
            before_deal[first, dealers] = chance
        for first, dealers in needs:
            after_deal[show + first, show + dealers] = 1 - before_deal[dealers, first]
            ends = after_deal[first + 1 : first + 1 + show, dealers + 1 : dealers + 1 + show]
            before_shows[peg + first, peg + dealers] = (shows * ends).sum()
    return before_deal.clip(0, 1)


def with_observations(lore: Lore, watched: Watched) -> Lore:
    shown = np.array(watched.shown)
    pegging = frequencies(np.array([deal[-1] for deal in watched.pegged]), *[PEGGING_SCORES] * 2)
    out_first = pegs_out_first(watched.pegged)
    shows = np.column_stack([shown[:, 0], shown[:, 1] + shown[:, 2]])
    return evolve(
        lore,
        shows=np.array([frequencies(shown[:, [role]], SHOW_SCORES) for role in (0, 1)]),
        pegging=pegging,
        pegs_out_first=out_first,
        habits=fit_habits(watched.choices),
        wins=winning_chances(pegging, out_first, frequencies(shows, *[2 * SHOW_SCORES] * 2)),
    )


def with_discards(lore: Lore) -> Lore:
    """Splits every six ranks, for points, as each player would."""
    sixes = list(combinations_with_replacement(range(RANKS), 6))
    ways = np.array([prod(comb(4, six.count(rank)) for rank in set(six)) for six in sixes])
    kept = np.array([[NUMBER[four] for four in combinations(six, 4)][::-1] for six in sixes])
    thrown = np.array([[NUMBER[two] for two in combinations(six, 2)] for six in sixes])
    kept, thrown = kept - FOURS.start, thrown - PAIRS.start
    starters = (4 - np.eye(RANKS)[np.array(sixes)].sum(axis=1))[:, None] / 46
    # Splits of the same ranks are one choice, however many ways there are to make it.
    twins = (kept[:, :, None] == kept[:, None, :]).sum(axis=2)
    keeps, throws = lore.keeps.copy(), lore.throws.copy()
    for role in 0, 1, 0, 1:
        crib = (CRIB_POINTS @ throws[1 - role])[thrown] * (1 if role else -1)
        pegging = lore.keep_pegging[role] @ [1, -1]
        nets = ((POINTS[kept] + crib) * starters).sum(axis=2) + pegging[kept]
        odds = np.exp((nets - nets.max(axis=1, keepdims=True)) / TOLERANCE) / twins
        chances = (1 - WHIM) * odds / odds.sum(axis=1, keepdims=True) + WHIM / 15
        shares = (chances * ways[:, None] / ways.sum()).ravel()
        keeps[role] = np.bincount(kept.ravel(), shares)
        throws[role] = np.bincount(thrown.ravel(), shares)
    return evolve(lore, keeps=keeps, throws=throws)


def opposing_hands(lore: Lore, role: int) -> Iterator[tuple[int, tuple[int, ...], Floats]]:
    """Each four-card hand, and the chance of each that the other player has kept."""
    for number, hand in enumerate(FOUR_CARD_HANDS):
        unseen: list[Card] = [c for c in PACK if SUITS.index(c[1]) >= hand.count(rank_of(c))]
        weights = lore.keeps[1 - role] * share_possible(unseen, FOURS)
        yield number, hand, weights / weights.sum()


def first_cards(lore: Lore, hand: tuple[int, ...], others: Floats, lead: list[int]) -> Floats:
    """What each player should peg after each different first card from the hand."""
    field = new_field(lore, others, POINTS_AHEAD)
    pegging = np.zeros((4, 2))
    for place, rank in enumerate(sorted(set(hand))):
        rest = hand[: hand.index(rank)] + hand[hand.index(rank) + 1 :]
        pegging[place] = outlook(field, rank, rest, lead, lead)[1:]
    return pegging


def nets_of(pegging: Floats, ranks: NDArray[np.int8]) -> Floats:
    return np.where(ranks < RANKS, pegging @ [1, -1], -np.inf)


def with_replies(lore: Lore, weight: float) -> Lore:
    """The dealer's best replies. `weight` is how far they replace those of earlier rounds."""
    losses, pegging = np.zeros_like(lore.reply_losses), np.zeros_like(lore.keep_pegging[1])
    for number, hand, others in opposing_hands(lore, role=1):
        for lead in (rank for rank in range(RANKS) if hand.count(rank) < 4):
            fours = WITH[FIRST[3] : FIRST[4], lead] - FOURS.start
            left = np.zeros(len(HANDS))
            left[FIRST[3] : FIRST[4]] = others[fours] * lore.openings[NO_LEAD, fours, lead]
            replies = first_cards(lore, hand, left / left.sum(), [lead])
            nets = nets_of(replies, DISTINCT[FOURS][number])
            losses[lead, number] = np.minimum(nets.max() - nets, WORST_LOSS)
            pegging[number] += left.sum() * replies[nets.argmax()]
    losses = weight * losses + (1 - weight) * lore.reply_losses
    pegging = weight * pegging + (1 - weight) * lore.keep_pegging[1]
    return evolve(lore, reply_losses=losses, keep_pegging=np.array([lore.keep_pegging[0], pegging]))


def with_leads(lore: Lore, weight: float) -> Lore:
    leads = np.zeros_like(lore.lead_pegging)
    for number, hand, others in opposing_hands(lore, role=0):
        leads[number] = first_cards(lore, hand, np.append(np.zeros(FOURS.start), others), [])
    leads = weight * leads + (1 - weight) * lore.lead_pegging
    best = leads[np.arange(len(leads)), nets_of(leads, DISTINCT[FOURS]).argmax(axis=1)]
    return evolve(lore, lead_pegging=leads, keep_pegging=np.array([best, lore.keep_pegging[1]]))


def careless_tyro(prompt: Prompt[Any]) -> str:
    """Its slips in the play keep the first habits from treating its every rule as a certainty."""
    luck = luck_for(prompt)
    slips = prompt.view.phase == "play" and luck.random() < 0.15
    return luck.choice(prompt.legal) if slips else tyro.decide(prompt)


def no_lore() -> Lore:
    fours, pairs, nothing = len(FOUR_CARD_HANDS), len(HANDS[PAIRS]), np.zeros(0)
    return Lore(
        keeps=np.zeros((2, fours)),
        throws=np.full((2, pairs), 1 / pairs),
        keep_pegging=np.zeros((2, fours, 2)),
        lead_pegging=np.zeros((fours, 4, 2)),
        reply_losses=np.zeros((RANKS, fours, 4)),
        **dict.fromkeys(["shows", "pegging", "pegs_out_first", "habits", "wins"], nothing),
    )


def main(file: Path) -> None:
    lore, watched = no_lore(), Watched()
    for round_, games in enumerate(GAMES):
        if round_ == 1:
            watched = Watched()
        for game in range(games):
            decide = partial(expert.decide, lore=lore) if round_ else careless_tyro
            watched.game(decide, f"lore {round_} {game}")
        lore = with_discards(with_observations(lore, watched))
        if round_ < len(GAMES) - 1:
            weight = 0.7 if round_ else 1
            lore = with_leads(with_replies(lore, weight), weight)
        lore.save(file)
        means = np.mean([deal[-1] for deal in watched.pegged], axis=0).round(2)
        print(f"{len(watched.shown)} deals: pegging {means}, shows {np.mean(watched.shown, 0)}")
        print(f"The first dealer wins {1 - lore.wins[121, 121]:.1%}.", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else FILE)

"""Makes the cribbage expert's learned tables, from the house's own play.

    python bots/training/cribbage_tables.py [--out FILE]     (about 3 minutes on one core)

Each round records some games, of `tyro` at first and then of `expert` with the last round's tables.
They give the odds of each kind of play, the distributions of points and the chance of winning at
each score. Then every discard, opening lead and first reply is computed against such a player.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod
from pathlib import Path
from typing import Any

import numpy as np
from attrs import Factory, define, evolve
from numpy.typing import NDArray

from parlour.installed_games import installed_games
from parlour_bots.cribbage import expert, pegging_search, pile_points, tyro
from parlour_bots.cribbage.discards import CRIB_POINTS
from parlour_bots.cribbage.hand_numbering import (
    DISTINCT_RANKS,
    FIRST_OF_SIZE,
    FOUR_CARDS,
    HAND_NUMBER,
    HANDS,
    RANK_POINTS,
    RANKS,
    SHOW_SCORES,
    TWO_CARDS,
    WITH_RANK,
    Floats,
    Ints,
    rank_of,
    share_possible,
)
from parlour_bots.cribbage.learned_tables import (
    LONGEST_GAME,
    NO_LEAD,
    PEGGING_SCORES,
    TABLES_FILE,
    LearnedTables,
)
from parlour_bots.cribbage.pegging import choices_of, expectation, new_context
from parlour_bots.luck import luck_for
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.cards import PACK, SUITS, Card
from parlour_protocol.events import Event
from parlour_protocol.games.cribbage import CribbageView, NewDeal, Pegged, Shown
from parlour_protocol.pushes import Prompt

# The last round only measures the finished player. The games are long, so that few deals are cut
# short, or played differently because the end is near.
GAMES_PER_ROUND = 100, 60, 160
TARGET = 361
# A discard that is this many points worse than the best is e times less likely. It stands in for
# suits, the score and differences of taste.
TEMPERATURE = 0.3
# The share of hands that are taken to be split at random, as one is for a flush.
RANDOM_DISCARD_RATE = 0.03
# Beyond this many points, one bad reply is as unlikely as another.
WORST_LOSS = 1.5
FOUR_CARD_HANDS = HANDS[FOUR_CARDS]
POINTS_AHEAD = np.subtract.outer(*[np.arange(pegging_search.MAX_PEGGED, dtype=float)] * 2)


@define
class Observations:
    """Whole deals, with the non-dealer's figure first wherever there are two."""

    pegged: list[list[tuple[int, int]]] = Factory(list)
    """Each deal's pegging, as the two totals after every score."""
    shown: list[tuple[int, int, int]] = Factory(list)
    """The two hands, and the crib together with heels."""
    choices: list[list[tuple[int, int, int, int]]] = Factory(list)
    """The features of each rank that could have been played. The rank chosen comes first."""

    def record_game(self, decide: Callable[[Prompt[Any]], str], seed: str) -> None:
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
        by_rank = pile_points.pegs_by_rank(choice.pile, choice.count)
        ranks = dict.fromkeys([choice.rank, *(rank_of(legal[-2:]) for legal in prompt.legal)])
        card_features = partial(
            pegging_search.card_features, choice.pile, choice.count, answerable=choice.answerable
        )
        self.choices.append(
            [card_features(rank, pile_points.pegs(by_rank, rank)) for rank in ranks]
        )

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


def fit_feature_odds(choices: list[list[tuple[int, int, int, int]]]) -> Floats:
    """Scales each feature's odds until cards that have it are chosen as often as was observed."""
    card_features = np.array([option for options in choices for option in options])
    sizes = [len(options) for options in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    seen = np.bincount(card_features[starts].ravel(), minlength=pegging_search.FEATURE_COUNT)
    feature_odds = np.ones(pegging_search.FEATURE_COUNT)
    for _ in range(100):
        for column in card_features.T:
            odds = feature_odds[card_features].prod(axis=1)
            chances = odds / np.add.reduceat(odds, starts).repeat(sizes)
            expected = np.bincount(column, chances, pegging_search.FEATURE_COUNT)
            # A prior of one choice each way keeps a rare feature's odds near 1.
            steps = (seen + 1) / (expected + 2 * feature_odds / (1 + feature_odds))
            feature_odds = np.where(expected > 0, feature_odds * steps, feature_odds)
    return feature_odds.clip(0.001, 1000)


def frequencies(outcomes: Ints, *shape: int) -> Floats:
    counts = np.zeros(shape)
    np.add.at(counts, tuple(np.minimum(outcomes, np.array(shape) - 1).T), 1)
    counts /= len(outcomes)
    return counts


def pegs_out_first(pegged: list[list[tuple[int, int]]]) -> Floats:
    # A prior of half a win each way covers the scores that no deal reached.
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


def with_observations(learned: LearnedTables, observed: Observations) -> LearnedTables:
    shown = np.array(observed.shown)
    pegging = frequencies(np.array([deal[-1] for deal in observed.pegged]), *[PEGGING_SCORES] * 2)
    out_first = pegs_out_first(observed.pegged)
    shows = np.column_stack([shown[:, 0], shown[:, 1] + shown[:, 2]])
    return evolve(
        learned,
        shows=np.array([frequencies(shown[:, [role]], SHOW_SCORES) for role in (0, 1)]),
        pegging=pegging,
        pegs_out_first=out_first,
        feature_odds=fit_feature_odds(observed.choices),
        wins=winning_chances(pegging, out_first, frequencies(shows, *[2 * SHOW_SCORES] * 2)),
    )


def with_discards(learned: LearnedTables) -> LearnedTables:
    """Splits every six ranks, for points, as each player would."""
    sixes = list(combinations_with_replacement(range(RANKS), 6))
    ways = np.array([prod(comb(4, six.count(rank)) for rank in set(six)) for six in sixes])
    kept = np.array([[HAND_NUMBER[four] for four in combinations(six, 4)][::-1] for six in sixes])
    thrown = np.array([[HAND_NUMBER[two] for two in combinations(six, 2)] for six in sixes])
    kept, thrown = kept - FOUR_CARDS.start, thrown - TWO_CARDS.start
    starters = (4 - np.eye(RANKS)[np.array(sixes)].sum(axis=1))[:, None] / 46
    # Splits of the same ranks are one choice, however many ways there are to make it.
    duplicates = (kept[:, :, None] == kept[:, None, :]).sum(axis=2)
    keeps, throws = learned.keeps.copy(), learned.throws.copy()
    for role in 0, 1, 0, 1:
        crib = (CRIB_POINTS @ throws[1 - role])[thrown] * (1 if role else -1)
        pegging = learned.keep_pegging[role] @ [1, -1]
        nets = ((RANK_POINTS[kept] + crib) * starters).sum(axis=2) + pegging[kept]
        odds = np.exp((nets - nets.max(axis=1, keepdims=True)) / TEMPERATURE) / duplicates
        chances = (1 - RANDOM_DISCARD_RATE) * odds / odds.sum(
            axis=1, keepdims=True
        ) + RANDOM_DISCARD_RATE / 15
        shares = (chances * ways[:, None] / ways.sum()).ravel()
        keeps[role] = np.bincount(kept.ravel(), shares)
        throws[role] = np.bincount(thrown.ravel(), shares)
    return evolve(learned, keeps=keeps, throws=throws)


def opposing_hands(
    learned: LearnedTables, role: int
) -> Iterator[tuple[int, tuple[int, ...], Floats]]:
    """Each four-card hand, and the chance of each that the other player has kept."""
    for number, hand in enumerate(FOUR_CARD_HANDS):
        unseen: list[Card] = [c for c in PACK if SUITS.index(c[1]) >= hand.count(rank_of(c))]
        weights = learned.keeps[1 - role] * share_possible(unseen, FOUR_CARDS)
        yield number, hand, weights / weights.sum()


def first_cards(
    learned: LearnedTables, hand: tuple[int, ...], others: Floats, lead: list[int]
) -> Floats:
    """What each player should peg after each different first card from the hand."""
    context = new_context(learned, others, POINTS_AHEAD)
    pegging = np.zeros((4, 2))
    for place, rank in enumerate(sorted(set(hand))):
        rest = hand[: hand.index(rank)] + hand[hand.index(rank) + 1 :]
        pegging[place] = expectation(context, rank, rest, lead, lead)[1:]
    return pegging


def net_points(pegging: Floats, ranks: NDArray[np.int8]) -> Floats:
    return np.where(ranks < RANKS, pegging @ [1, -1], -np.inf)


def with_replies(learned: LearnedTables, weight: float) -> LearnedTables:
    """The dealer's best replies. `weight` is how far they replace those of earlier rounds."""
    losses, pegging = np.zeros_like(learned.reply_losses), np.zeros_like(learned.keep_pegging[1])
    for number, hand, others in opposing_hands(learned, role=1):
        for lead in (rank for rank in range(RANKS) if hand.count(rank) < 4):
            fours = WITH_RANK[FIRST_OF_SIZE[3] : FIRST_OF_SIZE[4], lead] - FOUR_CARDS.start
            left = np.zeros(len(HANDS))
            left[FIRST_OF_SIZE[3] : FIRST_OF_SIZE[4]] = (
                others[fours] * learned.openings[NO_LEAD, fours, lead]
            )
            replies = first_cards(learned, hand, left / left.sum(), [lead])
            nets = net_points(replies, DISTINCT_RANKS[FOUR_CARDS][number])
            losses[lead, number] = np.minimum(nets.max() - nets, WORST_LOSS)
            pegging[number] += left.sum() * replies[nets.argmax()]
    losses = weight * losses + (1 - weight) * learned.reply_losses
    pegging = weight * pegging + (1 - weight) * learned.keep_pegging[1]
    return evolve(
        learned, reply_losses=losses, keep_pegging=np.array([learned.keep_pegging[0], pegging])
    )


def with_leads(learned: LearnedTables, weight: float) -> LearnedTables:
    leads = np.zeros_like(learned.lead_pegging)
    for number, hand, others in opposing_hands(learned, role=0):
        leads[number] = first_cards(
            learned, hand, np.append(np.zeros(FOUR_CARDS.start), others), []
        )
    leads = weight * leads + (1 - weight) * learned.lead_pegging
    best_lead = net_points(leads, DISTINCT_RANKS[FOUR_CARDS]).argmax(axis=1)
    best = leads[np.arange(len(leads)), best_lead]
    return evolve(
        learned, lead_pegging=leads, keep_pegging=np.array([best, learned.keep_pegging[1]])
    )


def noisy_tyro(prompt: Prompt[Any]) -> str:
    """Plays some cards at random, so that the first fit does not take tyro's rules as certain."""
    rng = luck_for(prompt)
    plays_at_random = prompt.view.phase == "play" and rng.random() < 0.15
    return rng.choice(prompt.legal) if plays_at_random else tyro.decide(prompt)


def empty_tables() -> LearnedTables:
    fours, pairs, nothing = len(FOUR_CARD_HANDS), len(HANDS[TWO_CARDS]), np.zeros(0)
    return LearnedTables(
        keeps=np.zeros((2, fours)),
        throws=np.full((2, pairs), 1 / pairs),
        keep_pegging=np.zeros((2, fours, 2)),
        lead_pegging=np.zeros((fours, 4, 2)),
        reply_losses=np.zeros((RANKS, fours, 4)),
        **dict.fromkeys(["shows", "pegging", "pegs_out_first", "feature_odds", "wins"], nothing),
    )


def train(games_per_round: Sequence[int], file: Path) -> None:
    learned, observed = empty_tables(), Observations()
    for round_, games in enumerate(games_per_round):
        if round_ == 1:
            observed = Observations()
        for game in range(games):
            decide = partial(expert.decide, learned=learned) if round_ else noisy_tyro
            # The shipped tables come from these seeds, so other text would give other tables.
            observed.record_game(decide, f"lore {round_} {game}")
        learned = with_discards(with_observations(learned, observed))
        if round_ < len(games_per_round) - 1:
            weight = 0.7 if round_ else 1
            learned = with_leads(with_replies(learned, weight), weight)
        learned.save(file)
        means = np.mean([deal[-1] for deal in observed.pegged], axis=0).round(2)
        print(f"{len(observed.shown)} deals: pegging {means}, shows {np.mean(observed.shown, 0)}")
        print(f"The first dealer wins {1 - learned.wins[121, 121]:.1%}.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes the cribbage expert's learned tables.")
    parser.add_argument("--out", type=Path, default=TABLES_FILE)
    train(GAMES_PER_ROUND, parser.parse_args().out)


if __name__ == "__main__":
    main()

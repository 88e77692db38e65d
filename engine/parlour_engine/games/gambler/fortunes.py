"""The fortune teller's messages. Good news usually starts badly, and bad news starts well."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

Party: TypeAlias = Literal["one", "bank", "each"]
"""Whom the spinner pays or collects from: one opponent, the bank, or each opponent."""

SWEEPSTAKES = (
    "I see six bones, and fools who think they can read them... A sweepstakes!",
    "A quiet evening lies ahead of you... but not this one. A sweepstakes!",
    "Great wealth is coming to this table... I did not say to you. A sweepstakes!",
)
LOTTERY = (
    "Your number is up... or somebody's is. A lottery!",
    "I see a scrap of paper worth a fortune... You did buy one? A lottery!",
    "The mists are clearing... no, those are spots. A lottery!",
)
COLLECTS: Mapping[Party, Sequence[str]] = {
    "one": (
        "A false friend has a hand in your pocket... and leaves {} there by mistake.",
        "You will be bitten by a rival's dog... and settle out of court for {}.",
        "Somebody here knows your secret... but you know theirs. They pay you {}.",
    ),
    "bank": (
        "The bank has found a grave error in your account... It owes you {}.",
        "I see a long fall down a dark stair... and {} lying at the bottom.",
        "A grim stranger brings a sealed letter... An aunt has left you {}.",
    ),
    "each": (
        "Everybody here is plotting against you... a surprise party! {} from each.",
        "You will be asked to sing... and then paid to stop. {} from each.",
        "Your friends will all desert you... leaving {} each for the bill.",
    ),
}
PAYS: Mapping[Party, Sequence[str]] = {
    "one": (
        "You will make a friend for life... at the very fair price of {}.",
        "I see a priceless vase in your hands... briefly. Pay its owner {}.",
        "A large sum is about to change hands... It is {}, and the hands are yours.",
    ),
    "bank": (
        "I see gold, heaps and heaps of gold... in your teeth. The dentist wants {}.",
        "You will travel far and fast... and be fined {} for it.",
        "You will meet a wise and beautiful woman... That will be {}, dear.",
    ),
    "each": (
        "You will be the toast of the whole table... The drinks cost you {} a head.",
        "I see money raining down on everybody... from your window. {} to each.",
        "Your generosity will be famous... starting now. Pay {} to each.",
    ),
}

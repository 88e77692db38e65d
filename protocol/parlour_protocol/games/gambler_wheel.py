"""The slots of gambler's wheel, the bets of a sweepstakes, and each game's description."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

WheelGame: TypeAlias = Literal[
    "sweepstakes", "fortune teller", "lottery", "horse race", "high roller", "poker party",
    "jackpot", "lose a turn", "love thy neighbor", "easy come easy go", "win a few", "lose a few",
    "unlucky seven", "even steven", "pot luck", "bonus", "tax time", "bonanza", "mad money",
]  # fmt: skip
"""One of the nineteen games on the wheel."""

# Clockwise from slot 0. Good and bad games are neighbours, so that a near miss is exciting.
WHEEL: Sequence[WheelGame] = (
    "sweepstakes", "lose a turn", "jackpot", "fortune teller", "lottery", "tax time",
    "horse race", "sweepstakes", "mad money", "high roller", "fortune teller", "win a few",
    "poker party", "lottery", "sweepstakes", "pot luck", "bonus", "fortune teller",
    "horse race", "lose a turn", "jackpot", "sweepstakes", "lottery", "unlucky seven",
    "fortune teller", "high roller", "love thy neighbor", "bonanza", "sweepstakes", "poker party",
    "horse race", "lottery", "fortune teller", "lose a few", "easy come easy go", "even steven",
)  # fmt: skip

DIE_LETTERS = "ABCDEF"
HORSES = ("Fat Chance", "Long Shot", "Dark Horse", "Also Ran", "Photo Finish", "Glue Pot")
RACE_STEPS = 25
TICKET_PRICE = 10


@frozen
class Bet:
    prize: int
    wins_if: str


BETS: Mapping[str, Bet] = {
    **dict.fromkeys(DIE_LETTERS, Bet(300, "no die is higher than that one")),
    **dict.fromkeys(("AC", "CE", "BD", "DF"), Bet(150, "either of those dice is as high as any")),
    "pair": Bet(200, "two neighbours are equal"),
    "straight": Bet(450, "three neighbours rise by one, left to right"),
}
"""The bets of a sweepstakes, in the order of `legal`."""


@frozen
class Description:
    announcement: str
    """One line, shown when the wheel stops at the game."""
    details: str = ""

    @property
    def instructions(self) -> str:
        """The game's full rules, in one paragraph."""
        return f"{self.announcement} {self.details}".strip()


DESCRIPTIONS: Mapping[WheelGame, Description] = {
    "sweepstakes": Description(
        "All pay $10, and each takes a different bet on six dice.",
        "The spinner chooses first. The dice are A to F. A letter pays $300 if no die is higher "
        "than that one. AC, CE, BD or DF pays $150 if that is true of either letter. Pair pays "
        "$200 if two neighbours are equal. Straight pays $450 if three neighbours rise by one, "
        "left to right.",
    ),
    "fortune teller": Description(
        "Madame Maybe peers into her crystal ball.",
        "She sees a sweepstakes 20% of the time, and a lottery 16%. Otherwise the spinner "
        "collects or pays $60 to $100, with one opponent, the bank, or each opponent.",
    ),
    "lottery": Description(
        "Six dice: each ticket whose two numbers both show pays $100.",
        "Then all tickets are void. Tickets cost $10, before you spin, and you may hold three.",
    ),
    "horse race": Description(
        "All pay $20, and the owner of the first horse home gets $100.",
        "Six horses run, one for each player and the rest for nobody. One at a time, at random, "
        "they step forward until one has 25 steps.",
    ),
    "high roller": Description(
        "All pay $20 and roll two dice. The highest gets $100.",
        "Those tied for the highest roll again.",
    ),
    "poker party": Description(
        "All pay $20 and roll three dice. The best hand gets $100.",
        "Three alike beat a straight, in any order, which beats a pair, which beats a high die. "
        "Within a kind the higher face wins, and the odd dice never count. If the best hand is "
        "shared, everybody rolls again, free.",
    ),
    "jackpot": Description("The machine coughs up $60 to $100."),
    "lose a turn": Description("Nothing happens, and the turn is spent.", "No later turn is lost."),
    "love thy neighbor": Description(
        "The spinner gives $60 to $100 to an opponent picked at random."
    ),
    "easy come easy go": Description("Two dice, and every spot wins $10."),
    "win a few": Description("One die, and every spot wins $10."),
    "lose a few": Description("One die, and every spot costs $10."),
    "unlucky seven": Description("Two dice: a seven loses $100, and anything else wins $100."),
    "even steven": Description(
        "Stake $10 to $90 on two dice: even wins twice the stake, and odd loses it.",
        "You may stake more than you have.",
    ),
    "pot luck": Description("The pot swallows $20 to $60."),
    "bonus": Description("$100, and no questions asked."),
    "tax time": Description("The tax collector calls for $100."),
    "bonanza": Description("Each opponent pays the spinner the same $10 to $50."),
    "mad money": Description("The spinner pays each opponent the same $10 to $50."),
}

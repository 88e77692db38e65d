// What is printed on gambler's wheel, race card and betting slips. No view has these.

/** The slots, clockwise from slot 0. */
export const WHEEL = `sweepstakes, lose a turn, jackpot, fortune teller, lottery, tax time,
  horse race, sweepstakes, mad money, high roller, fortune teller, win a few,
  poker party, lottery, sweepstakes, pot luck, bonus, fortune teller,
  horse race, lose a turn, jackpot, sweepstakes, lottery, unlucky seven,
  fortune teller, high roller, love thy neighbor, bonanza, sweepstakes, poker party,
  horse race, lottery, fortune teller, lose a few, easy come easy go, even steven`.split(/,\s+/);

/**
 * Each game's colour, and the line that announces it.
 * @type {Record<string, [string, string]>}
 */
export const GAMES = {
  sweepstakes: ["blue", "All pay $10, and each takes a different bet on six dice."],
  "fortune teller": ["purple", "Madame Maybe peers into her crystal ball."],
  lottery: ["cream", "Six dice: each ticket whose two numbers both show pays $100."],
  "horse race": ["orange", "All pay $20, and the owner of the first horse home gets $100."],
  "high roller": ["teal", "All pay $20 and roll two dice. The highest gets $100."],
  "poker party": ["teal", "All pay $20 and roll three dice. The best hand gets $100."],
  jackpot: ["gold", "The machine coughs up $60 to $100."],
  "lose a turn": ["black", "Nothing happens, and the turn is spent."],
  "love thy neighbor": ["red", "The spinner gives $60 to $100 to an opponent picked at random."],
  "easy come easy go": ["gold", "Two dice, and every spot wins $10."],
  "win a few": ["gold", "One die, and every spot wins $10."],
  "lose a few": ["red", "One die, and every spot costs $10."],
  "unlucky seven": ["black", "Two dice: a seven loses $100, and anything else wins $100."],
  "even steven": [
    "teal",
    "Stake $10 to $90 on two dice: even wins twice the stake, and odd loses it.",
  ],
  "pot luck": ["red", "The pot swallows $20 to $60."],
  bonus: ["gold", "$100, and no questions asked."],
  "tax time": ["red", "The tax collector calls for $100."],
  bonanza: ["gold", "Each opponent pays the spinner the same $10 to $50."],
  "mad money": ["red", "The spinner pays each opponent the same $10 to $50."],
};

/** @type {{bets: string[], prize: number, winsIf: string}[]} */
export const BETS = [
  { bets: [..."ABCDEF"], prize: 300, winsIf: "no die is higher than that one" },
  { bets: ["AC", "CE", "BD", "DF"], prize: 150, winsIf: "either of those dice is as high as any" },
  { bets: ["pair"], prize: 200, winsIf: "two neighbours are equal" },
  { bets: ["straight"], prize: 450, winsIf: "three neighbours rise by one, left to right" },
];

export const HORSES = [
  "Fat Chance",
  "Long Shot",
  "Dark Horse",
  "Also Ran",
  "Photo Finish",
  "Glue Pot",
];
export const RACE_STEPS = 25;
export const TICKET_PRICE = 10;

/** @param {number} amount */
export function dollars(amount) {
  return `${amount < 0 ? "−" : ""}$${Math.abs(amount).toLocaleString("en")}`;
}

// How each event of gambler changes the picture. A view has only the money, so the notes keep the
// latest spin and what came of it.

import { HORSES } from "./facts.js";

/**
 * @typedef {object} Spin
 * @property {number} seat
 * @property {string} game
 * @property {string} [fortune]
 * @property {boolean} [isForetold] Whether the fortune teller started the game.
 * @property {Wire<"gambler.event.dice">[]} rolls
 * @property {number[]} [race] How many steps each horse has taken.
 * @property {number} [winner] The horse that is home.
 *
 * @typedef {object} Notes
 * @property {{slot: number, laps: number}} wheel
 * @property {Spin | null} spin
 * @property {number[]} gains What each seat has won or lost since the wheel was last spun.
 *
 * @typedef {import("../felt/table.js").Picture<Wire<"gambler.view">, Notes>} Picture
 */

/** The style sheet turns the wheel in a little less than this. */
const SPIN_MILLISECONDS = 2100;
const STEPS_AT_A_TIME = 5;

/**
 * @param {Picture} picture
 * @param {Wire<"gambler.event">} event
 * @param {Picture} goal
 */
export function* follow(picture, event, goal) {
  const { view, notes } = picture;
  if (event.kind === "wheel") {
    notes.wheel = { slot: event.slot, laps: (notes.wheel?.laps ?? 0) + 3 };
    Object.assign(notes, { spin: null, gains: [] });
    if (goal.animate) yield SPIN_MILLISECONDS;
    notes.spin = { seat: event.seat, game: event.game, rolls: [] };
    yield 800;
  } else if (event.kind === "cash") {
    view.cash[event.seat] = event.cash;
    if (["loan", "repayment", "tickets"].includes(event.why)) return;
    notes.gains ??= [];
    notes.gains[event.seat] = (notes.gains[event.seat] ?? 0) + event.change;
    if (event.why !== "entry") yield 250;
  } else if (event.kind === "bet") view.bets[event.bet] = event.seat;
  else if (event.kind === "standings") yield 900;
  else if (event.kind === "dice") {
    if (notes.spin?.game !== event.game)
      notes.spin = { seat: view.current, game: event.game, rolls: [] };
    notes.spin.rolls.push(event);
    yield event.seat === null ? 1500 : 800;
  } else if (notes.spin) yield* followSpin(notes.spin, event);
}

/**
 * @param {Spin} spin
 * @param {Wire<"gambler.event">} event
 */
function* followSpin(spin, event) {
  if (event.kind === "fortune") {
    spin.fortune = event.message;
    yield 2400;
    if (event.game) Object.assign(spin, { game: event.game, fortune: undefined, isForetold: true });
  } else if (event.kind === "tie") {
    yield 700;
    spin.rolls = [];
    yield 200;
  } else if (event.kind === "race") {
    spin.race = HORSES.map(() => 0);
    yield 400;
    for (const [index, horse] of event.steps.entries()) {
      spin.race[horse]++;
      if (index % STEPS_AT_A_TIME === 0) yield 170;
    }
    spin.winner = event.winner;
    yield 900;
  }
}

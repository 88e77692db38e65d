// How each event of cribbage changes the picture, and what is called out as points are scored.

/**
 * @typedef {Wire<"cribbage.event.show">} Show
 * @typedef {Show["items"][number]} Item
 *
 * @typedef {object} Notes
 * @property {Wire<"cribbage.event.cut">} cut
 * @property {{seat: number, text: string, cards: string[]} | null} call What was last called out.
 * @property {{show: Show, text: string, cards: string[]} | null} counting A show, part counted.
 * @property {Show[]} shows Those of the latest deal that had any.
 *
 * @typedef {import("../felt/table.js").Picture<Wire<"cribbage.view">, Notes>} Picture
 */

import { labelOf } from "../../wording.js";

/**
 * @param {Picture} picture
 * @param {Wire<"cribbage.event">} event
 * @param {Picture} goal
 */
export function* follow(picture, event, goal) {
  const { view, notes } = picture;
  if (event.kind === "cut") notes.cut = event;
  else if (event.kind === "deal") notes.call = null;
  else if (event.kind === "starter") {
    notes.shows = [];
    Object.assign(view, { phase: "play", starter: event.card, hand: goal.view.hand });
    picture.openViews = structuredClone(goal.openViews);
    yield 400;
  } else if (event.kind === "played") {
    for (const each of [view, ...(picture.openViews ?? [])]) {
      each.hand = each.hand.filter((code) => code !== event.card);
    }
    view.pile.push([event.seat, event.card]);
    view.played.push([event.seat, event.card]);
    view.count = event.count;
    picture.toAct = [];
    notes.call = null;
    yield 200;
  } else if (event.kind === "go") {
    notes.call = { seat: event.seat, text: "Go", cards: [] };
    yield 600;
  } else if (event.kind === "pegged") {
    const text = labelOf(
      event.items.map((item) => `${itemName(item)} for ${item.points}`).join(", "),
    );
    notes.call = { seat: event.seat, text, cards: event.items.flatMap((item) => item.cards) };
    peg(view, event.seat, event.points);
    yield 900;
  } else if (event.kind === "show") yield* count(picture, event);
  else if (event.kind === "muggins") {
    const [show, text] = [notes.shows?.at(-1), `Muggins! ${event.points}`];
    notes.call = { seat: event.seat, text, cards: [] };
    notes.counting = show && { show, text, cards: event.items.flatMap((item) => item.cards) };
    peg(view, event.seat, event.points);
    yield 1500;
    notes.counting = null;
  }
}

/**
 * Counts a show out, an item at a time, with the running total that a player would say.
 * @param {Picture} picture
 * @param {Show} show
 */
function* count(picture, show) {
  const { view, notes } = picture;
  const { seat, claimed, points } = show;
  const others = notes.shows?.filter((each) => each.seat !== seat || each.crib !== show.crib);
  notes.shows = [...(others ?? []).filter((each) => each.starter === show.starter), show];
  notes.call =
    claimed == null ? null : { seat, text: `Claimed ${claimed} of ${points}`, cards: [] };
  notes.counting = { show, text: "", cards: [] };
  picture.toAct = [];
  yield 450;
  let total = 0;
  for (const item of show.items) {
    const words =
      item.name === "fifteen" ? "Fifteen" : `${total ? "and " : ""}${itemName(item)} is`;
    total += item.points;
    notes.counting = { show, text: `${words} ${total}`, cards: item.cards };
    yield 800;
  }
  notes.counting = { show, text: points ? `${points} in all` : "Nineteen: no score", cards: [] };
  peg(view, seat, Math.min(points, claimed ?? points));
  yield 900;
  notes.counting = null;
}

/**
 * @param {Picture["view"]} view
 * @param {number} seat
 * @param {number} points
 */
function peg(view, seat, points) {
  if (!points) return;
  view.back_pegs = (view.back_pegs ?? view.scores).with(seat, view.scores[seat]);
  view.scores[seat] = Math.min(view.scores[seat] + points, view.options.target ?? Infinity);
}

/** @param {Item} item */
function itemName({ name, cards }) {
  if (name === "pair") return ["a pair", "a pair royal", "a double pair royal"][cards.length - 2];
  if (name === "run" || name === "flush") return `a ${name}`;
  return name === "nobs" || name === "heels" ? `his ${name}` : name;
}

// The table of hearts: four seats around the trick, with the player's own at the bottom.

import { el } from "../../dom.js";
import { counted, figure, signed } from "../../wording.js";
import { hand, sendPicks } from "../felt/controls.js";
import { does, nameOf, plate, spoken } from "../felt/seats.js";
import { runTable } from "../felt/table.js";
import { backs, card, cardInText, fan, suitSign } from "../pieces/cards.js";
import { drawing, path } from "../pieces/drawing.js";
import { follow } from "./events.js";

/** @typedef {import("./events.js").Picture} Picture */

const SIDES = ["south", "west", "north", "east"];
const SEATS_ON = { hold: 0, left: 1, across: 2, right: 3 };
const [DEALT, PASSED] = [13, 3];

/** @type {import("../index.js").CreateTable} */
export const createTable = (root, seam) => runTable(root, seam, { name: "hearts", draw, follow });

/**
 * @param {Picture} picture
 * @param {string[]} picks
 */
function draw(picture, picks) {
  const near = picture.seat ?? 0;
  return [
    facts(picture),
    ...[1, 2, 3].map((step) => opponent(picture, (near + step) % 4)),
    lastTrick(picture),
    el("div", { class: "middle", "data-place": "middle" }, middle(picture)),
    el("div", { class: "seat south" }, scorePlate(picture, near)),
    picture.seat === null ? cardsOf(picture, near) : ownHand(picture, picture.seat, picks),
    el("div", { class: "ask" }, question(picture, picks)),
  ];
}

/**
 * @param {Picture} picture
 * @param {number} seat
 */
function sideOf(picture, seat) {
  return SIDES[(seat - (picture.seat ?? 0) + 4) % 4];
}

/** @param {Picture} picture */
function facts({ view }) {
  const { hands, target } = view.options;
  return el(
    "div",
    { class: "facts caption" },
    el("p", {}, `Deal ${view.deal}${hands ? ` of ${hands}` : ""}`),
    el("p", {}, `Game to ${target}`),
    view.hearts_broken
      ? el("p", { class: "tag red" }, suitSign("H"), spoken("Hearts are "), "broken")
      : null,
  );
}

/**
 * @param {Picture} picture
 * @param {number} seat
 */
function opponent(picture, seat) {
  const side = sideOf(picture, seat);
  return el(
    "div",
    { class: `seat ${side}`, "data-key": side },
    scorePlate(picture, seat),
    cardsOf(picture, seat),
  );
}

/**
 * @param {Picture} picture
 * @param {number} seat
 */
function scorePlate(picture, seat) {
  const { scores, points, phase } = picture.view;
  const taken = phase === "play" ? points[seat] : 0;
  return plate(
    picture,
    seat,
    el("span", { class: "score" }, spoken("score "), figure(scores[seat])),
    taken
      ? el(
          "span",
          { class: "tag red", "data-key": `taken ${taken}` },
          signed(taken),
          spoken(" in this deal"),
        )
      : null,
  );
}

/**
 * The cards of a seat that is not the player's: face up in a replay, and otherwise face down.
 * @param {Picture} picture
 * @param {number} seat
 */
function cardsOf(picture, seat) {
  const { view, toAct } = picture;
  const open = picture.openViews?.[seat]?.hand;
  if (open) {
    const cards = open.map((code) => card(code, { from: "middle" }));
    return fan({ class: "open", "aria-label": `Hand of ${nameOf(picture, seat)}` }, cards);
  }
  const hasPassed = view.phase === "pass" && !toAct.includes(seat);
  const played = view.tricks.length + view.trick.filter(([player]) => player === seat).length;
  return backs(Math.max(0, DEALT - played - (hasPassed ? PASSED : 0)), `hand ${seat}`, {
    from:
      view.phase === "play" && view.direction !== "hold" ? neighbour(picture, seat, -1) : "middle",
    to: view.phase === "pass" ? neighbour(picture, seat, 1) : undefined,
  });
}

/**
 * The place of the seat that this one passes to (1), or receives from (-1).
 * @param {Picture} picture
 * @param {number} seat
 * @param {1 | -1} way
 */
function neighbour({ view }, seat, way) {
  return `seat ${(seat + 4 + way * SEATS_ON[view.direction]) % 4}`;
}

/**
 * @param {Picture} picture
 * @param {number} seat
 * @param {string[]} picks
 */
function ownHand(picture, seat, picks) {
  const { view } = picture;
  const isPassing = view.phase === "pass";
  return hand(picture, view.hand, {
    choosing: isPassing ? { picks, count: PASSED } : null,
    fresh: view.tricks.length ? [] : view.received,
    travel: (code) => ({
      from: view.received.includes(code) ? neighbour(picture, seat, -1) : "middle",
      to: isPassing ? neighbour(picture, seat, 1) : undefined,
    }),
  });
}

/** @param {Picture} picture */
function middle(picture) {
  const { view, notes } = picture;
  const isBetweenDeals = !view.trick.length && !view.tricks.length;
  const justScored = view.phase === "over" ? view.deal : isBetweenDeals && view.deal - 1;
  if (notes.scored?.deal === justScored) return scoreSlip(picture, notes.scored);
  if (view.phase !== "pass") return trick(picture);
  const turn = `rotate(${90 * SEATS_ON[view.direction]})`;
  const arrow = drawing("", "-20 -20 40 40", path("", "M-5-15H5V1h9L0 16-14 1h9z", turn));
  return el("p", { class: "direction" }, arrow, `Pass ${view.direction}`);
}

/** @param {Picture} picture */
function trick(picture) {
  const taker = picture.notes.taken?.seat;
  const plays = picture.view.trick.map(([seat, code]) =>
    el(
      "li",
      { class: `${sideOf(picture, seat)}${seat === taker ? " takes" : ""}`, "data-key": code },
      spoken(nameOf(picture, seat)),
      card(code, { from: `seat ${seat}`, to: taker === undefined ? undefined : `seat ${taker}` }),
    ),
  );
  return el("ol", { class: "trick", "aria-label": "The trick" }, ...plays);
}

/** @param {Picture} picture */
function lastTrick(picture) {
  const plays = picture.view.tricks
    .at(-1)
    ?.map(([seat, code]) =>
      el("li", { class: sideOf(picture, seat) }, spoken(nameOf(picture, seat)), cardInText(code)),
    );
  return plays
    ? el("div", { class: "last caption" }, el("p", {}, "Last trick"), el("ol", {}, ...plays))
    : null;
}

/**
 * @param {Picture} picture
 * @param {Wire<"hearts.event.scored">} scored
 */
function scoreSlip(picture, { deal, points, moon }) {
  const rows = points.map((added, seat) =>
    el("li", {}, el("span", {}, nameOf(picture, seat)), el("b", {}, signed(added))),
  );
  const title = moon === null ? `Deal ${deal}` : `${does(picture, moon, "shoot")} the moon!`;
  return el("div", { class: "slip" }, el("p", {}, title), el("ul", {}, ...rows));
}

/**
 * @param {Picture} picture
 * @param {string[]} picks
 */
function question(picture, picks) {
  const { view, legal, notes } = picture;
  if (notes.taken) {
    const { seat, points } = notes.taken;
    return `${does(picture, seat, "take")} ${points ? counted(points, "point") : "the trick"}`;
  }
  if (!legal) return null;
  if (view.phase === "play") return view.trick.length ? "Play a card" : "Lead a card";
  const left = PASSED - picks.length;
  const pick = picks.length ? `Pick ${left} more` : `Pick ${left} to pass ${view.direction}`;
  return sendPicks(picture, picks, left ? pick : `Pass ${view.direction}`);
}

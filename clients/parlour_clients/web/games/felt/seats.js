// The players: what they are called, and the plate with each one's name and score.

import { el } from "../../dom.js";

/** @typedef {Pick<import("../index.js").Scene, "seat" | "players" | "toAct" | "isReplay">} Company */

/**
 * @param {Company} company
 * @param {number} seat
 */
export function nameOf(company, seat) {
  return isYou(company, seat) ? "You" : (company.players[seat] ?? `Seat ${seat + 1}`);
}

/**
 * `Your`, or `Ann's`.
 * @param {Company} company
 * @param {number} seat
 */
export function whose(company, seat) {
  return isYou(company, seat) ? "Your" : `${nameOf(company, seat)}’s`;
}

/**
 * `You take`, or `Ann takes`.
 * @param {Company} company
 * @param {number} seat
 * @param {string} verb
 */
export function does(company, seat, verb) {
  return `${nameOf(company, seat)} ${verb}${isYou(company, seat) ? "" : "s"}`;
}

/**
 * @param {Company} company
 * @param {number} seat
 * @param {...import("../../dom.js").Child} details
 */
export function plate(company, seat, ...details) {
  const isToAct = company.toAct.includes(seat);
  return el(
    "div",
    { class: isToAct ? "plate to-act" : "plate", "data-place": `seat ${seat}` },
    el("span", { class: "name" }, nameOf(company, seat)),
    isToAct ? spoken(", to move,") : null,
    ...details,
  );
}

/**
 * Words for a screen reader alone.
 * @param {string} text
 */
export function spoken(text) {
  return el("span", { class: "unseen" }, text);
}

/**
 * Anybody may look at a replay, so nobody in it is "You".
 * @param {Company} company
 * @param {number} seat
 */
function isYou(company, seat) {
  return seat === company.seat && !company.isReplay;
}

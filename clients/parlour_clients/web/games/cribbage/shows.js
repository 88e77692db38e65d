// Hands that lie face up: one that is being claimed or counted, and all three once they are done.

import { el } from "../../dom.js";
import { nameOf, spoken, whose } from "../felt/seats.js";
import { card, cardInText } from "../pieces/cards.js";

/** @typedef {import("./events.js").Picture} Picture */
/** @typedef {import("./events.js").Show} Show */

/**
 * @param {Picture} picture
 * @param {Pick<Show, "seat" | "crib" | "cards">} show
 * @param {string} text
 * @param {string[]} lit The cards that score.
 */
export function openShow(picture, show, text, lit) {
  const from = show.crib ? "crib" : `seat ${show.seat}`;
  const cards = [...show.cards, picture.view.starter ?? ""].map((code, index) =>
    el(
      "li",
      {
        class: ["laid", lit.length > 0 && (lit.includes(code) ? "lit" : "unlit")],
        "data-key": code,
      },
      index === show.cards.length && spoken("with the starter"),
      card(code, { from }),
    ),
  );
  return el(
    "div",
    { class: "show" },
    el("p", { class: "caption" }, titleOf(picture, show)),
    el("ul", {}, cards),
    el("p", { class: "total", "data-key": text }, text),
  );
}

/**
 * @param {Picture} picture
 * @param {Show[]} shows
 */
export function recap(picture, shows) {
  const rows = shows.map((show) =>
    el(
      "li",
      {},
      el("span", { class: "whose" }, titleOf(picture, show)),
      el("span", { class: "cards" }, show.cards.map(cardInText)),
      el("b", {}, show.points),
      el("span", { class: "caption" }, summary(show)),
    ),
  );
  const starter = shows[0].starter;
  const title = el(
    "p",
    { class: "caption" },
    "Last show",
    starter && [", with ", cardInText(starter)],
  );
  return el("div", { class: "recap slip" }, title, el("ul", {}, rows));
}

/**
 * @param {Picture} picture
 * @param {Wire<"cribbage.event.cut">} cut
 */
export function cutCards(picture, { cards }) {
  const cuts = cards.map((code, seat) =>
    el("li", {}, card(code), el("span", { class: "caption" }, `${nameOf(picture, seat)} cut`)),
  );
  return el("ul", { class: "cut" }, cuts);
}

/**
 * @param {Picture} picture
 * @param {Pick<Show, "seat" | "crib">} show
 */
function titleOf(picture, { seat, crib }) {
  return `${whose(picture, seat)} ${crib ? "crib" : "hand"}`;
}

/**
 * The points of each kind, such as `fifteens 4, pair 2`.
 * @param {Show} show
 */
function summary({ items, points, claimed }) {
  const kinds = [...new Set(items.map((item) => item.name))].map((name) => {
    const alike = items.filter((item) => item.name === name);
    return `${name}${alike.length > 1 ? "s" : ""} ${alike.length * alike[0].points}`;
  });
  return [...kinds, ...(claimed == null || claimed === points ? [] : [`claimed ${claimed}`])].join(
    ", ",
  );
}

// The table of gambler: the players' purses, the wheel, what came of it, and the bets.

import { el } from "../../dom.js";
import { counted } from "../../wording.js";
import { button, buttonGroup, wordsOf } from "../felt/controls.js";
import { nameOf, plate, spoken } from "../felt/seats.js";
import { runTable } from "../felt/table.js";
import { follow } from "./events.js";
import { BETS, dollars, TICKET_PRICE } from "./facts.js";
import { nextSpin, outcome } from "./outcome.js";
import { wheel } from "./wheel.js";

/** @typedef {import("./events.js").Picture} Picture */

/** @type {Record<string, string>} */
const GAME_IN_PHASE = { bet: "sweepstakes", stake: "even steven" };

/** @type {import("../index.js").CreateTable} */
export const createTable = (root, seam) => runTable(root, seam, { name: "gambler", draw, follow });

/** @param {Picture} picture */
function draw(picture) {
  const { view, notes } = picture;
  const game = GAME_IN_PHASE[view.phase];
  const spin = notes.spin ?? (game ? { seat: view.current, game, rolls: [] } : null);
  return [
    el(
      "ul",
      { class: "purses" },
      view.cash.map((_, seat) => el("li", { class: `seat-${seat}` }, purse(picture, seat))),
    ),
    el(
      "div",
      { class: "arena" },
      el("div", { class: "wheel" }, wheel(notes.wheel ?? { slot: 0, laps: 0 })),
      spin ? outcome(picture, spin) : nextSpin(picture),
    ),
    el("div", { class: "moves" }, moves(picture)),
  ];
}

/**
 * @param {Picture} picture
 * @param {number} seat
 */
function purse(picture, seat) {
  const { cash, ious, tickets, bets, options } = picture.view;
  const gain = picture.notes.gains?.[seat];
  const bet = Object.keys(bets).find((name) => bets[name] === seat);
  const share = Math.max(0, Math.min(1, cash[seat] / (options.goal ?? 1)));
  return plate(
    picture,
    seat,
    el("span", { class: "score" }, dollars(cash[seat])),
    el("span", { class: "towards", style: { "--share": share } }),
    el(
      "span",
      { class: "papers" },
      tickets[seat].map(([low, high]) =>
        el("span", { class: "ticket" }, spoken("ticket "), `${low}·${high}`),
      ),
      ious[seat] > 0 && el("span", { class: "iou" }, counted(ious[seat], "IOU")),
      bet && el("span", { class: "bet" }, spoken("bet "), bet),
    ),
    gain
      ? el(
          "span",
          { class: ["gain tag", gain < 0 && "loss"], "data-key": gain },
          gain > 0 && "+",
          dollars(gain),
        )
      : null,
  );
}

/** @param {Picture} picture */
function moves(picture) {
  const { legal, view, seat, isReplay } = picture;
  if (legal && view.phase === "bet") return bets(picture);
  if (legal && view.phase === "stake") return stakes(picture, legal);
  const goal = el(
    "p",
    { class: "caption" },
    `The goal is more than ${dollars(view.options.goal ?? 0)}`,
  );
  if (seat === null || isReplay) return goal;
  const spin = button(picture, { key: "spin", class: "key main", act: "spin" }, "Spin");
  const purchases = [1, 2, 3].map((count) => {
    const [act, tickets, price] = [
      `buy ${count}`,
      counted(count, "ticket"),
      dollars(count * TICKET_PRICE),
    ];
    return button(
      picture,
      { key: act, act, label: `Buy ${tickets} ${price}` },
      tickets,
      " ",
      el("small", {}, price),
    );
  });
  return [goal, buttonGroup("turn", "Spin or buy", [spin, ...purchases])];
}

/**
 * @param {Picture} picture
 * @param {string[]} legal
 */
function stakes(picture, legal) {
  const chips = legal.map((act) => {
    const amount = dollars(Number(wordsOf(act)[1]));
    return button(picture, { key: act, act, label: `Stake ${amount}` }, amount);
  });
  return [
    el("p", { class: "caption" }, "Choose your stake"),
    buttonGroup("stakes", "Stakes", chips),
  ];
}

/**
 * Every bet is shown. One that is taken has its holder's name.
 * @param {Picture} picture
 */
function bets(picture) {
  const kinds = BETS.map(({ bets, prize, winsIf }) => {
    const keys = bets.map((bet) => {
      const holder = picture.view.bets[bet];
      const note = holder === undefined ? dollars(prize) : nameOf(picture, holder);
      const control = { key: bet, act: `bet ${bet}`, label: `Bet ${bet} ${note}: ${winsIf}` };
      return button(picture, control, bet, " ", el("small", {}, note));
    });
    return el("div", { class: "kind" }, el("div", {}, keys), el("p", { class: "caption" }, winsIf));
  });
  return buttonGroup("bets", "Bets", kinds);
}

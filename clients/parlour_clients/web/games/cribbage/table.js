// The table of cribbage: the board between the two players, and the play or the show below it.

import { el } from "../../dom.js";
import { button, buttonGroup, hand, sendPicks, wordsOf } from "../felt/controls.js";
import { nameOf, plate, spoken, whose } from "../felt/seats.js";
import { runTable } from "../felt/table.js";
import { back, backs, card, fan } from "../pieces/cards.js";
import { board, pegSign } from "./board.js";
import { follow } from "./events.js";
import { cutCards, openShow, recap } from "./shows.js";

/** @typedef {import("./events.js").Picture} Picture */

const [KEPT, DISCARDED] = [4, 2];

/** @type {import("../index.js").CreateTable} */
export const createTable = (root, seam) => runTable(root, seam, { name: "cribbage", draw, follow });

/**
 * @param {Picture} picture
 * @param {string[]} picks
 */
function draw(picture, picks) {
  const near = picture.seat ?? 0;
  return [
    el("div", { class: "far seat" }, scorePlate(picture, 1 - near), cardsOf(picture, 1 - near)),
    board(picture.view),
    el("div", { class: "middle" }, middle(picture)),
    el("div", { class: "near seat" }, scorePlate(picture, near)),
    el(
      "div",
      { class: "own" },
      picture.seat === null ? cardsOf(picture, near) : ownCards(picture, picks),
    ),
    el("div", { class: "ask" }, question(picture, picks)),
  ];
}

/**
 * @param {Picture} picture
 * @param {number} seat
 */
function scorePlate(picture, seat) {
  const { view, notes } = picture;
  const call = notes.call?.seat === seat && notes.call.text;
  return plate(
    picture,
    seat,
    pegSign(seat),
    el("span", { class: "score" }, view.scores[seat], spoken(` of ${view.options.target}`)),
    call && el("span", { class: "call tag", "data-key": call }, call),
  );
}

/**
 * The cards of a seat that is not the player's: face up in a replay, and otherwise face down.
 * @param {Picture} picture
 * @param {number} seat
 */
function cardsOf(picture, seat) {
  const open = picture.openViews?.[seat]?.hand;
  const travel = { from: "pack", to: picture.view.starter ? undefined : "crib" };
  if (open) {
    const cards = open.map((code) => card(code, travel));
    return fan({ class: "open", "aria-label": `Hand of ${nameOf(picture, seat)}` }, cards);
  }
  const played = cardsPlayed(picture).filter(([player]) => player === seat).length;
  return backs(
    KEPT - played + (hasDiscarded(picture, seat) ? 0 : DISCARDED),
    `hand ${seat}`,
    travel,
  );
}

/**
 * @param {Picture} picture
 * @param {number} seat
 */
function hasDiscarded({ view, toAct }, seat) {
  return view.phase !== "discard" || !toAct.includes(seat);
}

/** @param {Picture} picture */
function cardsPlayed({ view }) {
  return view.played.filter(([, code]) => code !== "go");
}

/**
 * The hand, or in its place the numbers with which to claim a show.
 * @param {Picture} picture
 * @param {string[]} picks
 */
function ownCards(picture, picks) {
  const { view, legal, hint } = picture;
  if (view.showing && legal) {
    const keys = legal.map((action) => {
      const [, points] = wordsOf(action);
      const control = { key: points, picks: [points], pressed: picks.includes(points) };
      return button(picture, { ...control, hinted: action === hint }, points);
    });
    return buttonGroup("claims", "Points to claim", keys, 10);
  }
  const isDiscarding = view.phase === "discard";
  return hand(picture, view.hand, {
    choosing: isDiscarding ? { picks, count: DISCARDED } : null,
    travel: () => ({ from: "pack", to: isDiscarding ? "crib" : undefined }),
  });
}

/** @param {Picture} picture */
function middle(picture) {
  const { view, notes } = picture;
  const { counting, shows, cut } = notes;
  if (counting) return openShow(picture, counting.show, counting.text, counting.cards);
  if (view.showing) return openShow(picture, view.showing, "", []);
  if (view.phase !== "play" && shows?.length) {
    return [view.phase === "discard" && pack(picture), recap(picture, shows), crib(picture)];
  }
  const isJustCut = cut && view.deal === 1 && view.phase === "discard";
  return [pack(picture), isJustCut ? cutCards(picture, cut) : play(picture), crib(picture)];
}

/** @param {Picture} picture */
function pack({ view }) {
  return el(
    "div",
    { class: "pack heap", "data-place": "pack" },
    el("span", { class: "caption" }, view.starter ? "Starter" : `Deal ${view.deal}`),
    view.starter ? card(view.starter, {}) : back(),
  );
}

/** @param {Picture} picture */
function crib(picture) {
  const isBegun = [0, 1].some((seat) => hasDiscarded(picture, seat));
  return el(
    "div",
    { class: "crib heap", "data-place": "crib" },
    el("span", { class: "caption" }, `${whose(picture, picture.view.dealer)} crib`),
    isBegun ? back() : el("span", { class: "space" }),
  );
}

/**
 * The cards played in this deal. Those of earlier counts are dimmed.
 * @param {Picture} picture
 */
function play(picture) {
  const { view, notes } = picture;
  const cards = cardsPlayed(picture).map(([seat, code]) => {
    const isSpent = !view.pile.some(([, each]) => each === code);
    const side = seat === (picture.seat ?? 0) ? "ours" : "theirs";
    const look = isSpent ? "unlit" : notes.call?.cards.includes(code) && "lit";
    return el(
      "span",
      { class: ["laid", side, look], "data-key": code },
      spoken(`${nameOf(picture, seat)}${isSpent ? ", earlier" : ""}`),
      card(code, { from: `seat ${seat}` }),
    );
  });
  const count = view.starter && el("p", { class: "count" }, "Count ", el("b", {}, view.count));
  return el("div", { class: "play" }, fan({ "aria-label": "Cards played" }, cards), count);
}

/**
 * @param {Picture} picture
 * @param {string[]} picks
 */
function question(picture, picks) {
  const { view, legal } = picture;
  if (!legal) return null;
  if (view.showing)
    return sendPicks(picture, picks, picks.length ? `Claim ${picks}` : "Count your points");
  if (legal.includes("go"))
    return button(picture, { key: "go", class: "key main", act: "go" }, "Say go");
  if (view.phase === "play") return "Play a card";
  const left = DISCARDED - picks.length;
  const whither = view.dealer === picture.seat ? "your crib" : "their crib";
  return sendPicks(picture, picks, left ? `Pick ${left} for ${whither}` : `Put in ${whither}`);
}

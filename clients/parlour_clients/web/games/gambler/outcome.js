// The game at which the wheel stopped: its dice, its horses or its fortune.

import { el } from "../../dom.js";
import { labelOf } from "../../wording.js";
import { does, nameOf, whose } from "../felt/seats.js";
import { die } from "../pieces/dice.js";
import { drawing, painted } from "../pieces/drawing.js";
import { dollars, GAMES, HORSES, RACE_STEPS } from "./facts.js";

/** @typedef {import("./events.js").Picture} Picture */
/** @typedef {import("./events.js").Spin} Spin */

const FOR_THE_TABLE = ["sweepstakes", "lottery", "horse race", "high roller", "poker party"];

/** @type {import("../pieces/card-art.js").Parts} */
const HORSE = [
  ["tail", "M12 14C8 11 5 15 1 14"],
  ["hind legs", "M14 18l-4 5-6 2M17 19l-2 5-4 4"],
  ["fore legs", "M29 18l6 3 5 4M27 19l5 4-2 5"],
  [
    "coat",
    "M11 16c0-4 5-4 10-3.5 5 0 8-3 12-7.5l1-3 2 3 7 6c0 2-1 3-3 2l-4-2c-2 3-3 9-7 10-4 1-8-1-11-1s-7 0-7-4z",
  ],
  ["silks", "M18 10c1-4 5-5 9-4l3 4-5-1-2 2 2 5h-3z"],
  ["silks", "M25.5 4a2.4 2.4 0 1 1 4.8 0h1.5l-2 1.5q-4 2-4.3-1.5z"],
];

/** @type {import("../pieces/card-art.js").Parts} */
const CRYSTAL_BALL = [
  ["stand", "M12 31h16l4 8H8z"],
  ["glass", "M5 18a15 15 0 1 0 30 0 15 15 0 1 0-30 0z"],
  ["gleam", "M10 17q1-8 9-9M13 23q5-5 9-1t7-3"],
  ["sparkle", "M26 9q.5 3.5 4 4-3.5.5-4 4-.5-3.5-4-4 3.5-.5 4-4z"],
];

/**
 * @param {Picture} picture
 * @param {Spin} spin
 */
export function outcome(picture, spin) {
  const [colour, announcement] = GAMES[spin.game];
  const gain = picture.notes.gains?.[spin.seat];
  const isAlone = !FOR_THE_TABLE.includes(spin.game);
  const isBetting = picture.view.phase === "bet" && !spin.rolls.length;
  return el(
    "div",
    { class: "outcome slip" },
    el(
      "p",
      { class: "heading" },
      el(
        "span",
        { class: "caption" },
        spin.isForetold ? "Foretold:" : does(picture, spin.seat, "spin"),
      ),
      el("b", { class: colour }, labelOf(spin.game)),
    ),
    !(spin.race || spin.fortune || spin.rolls.length > 1) &&
      el("p", { class: "caption" }, announcement),
    spin.fortune &&
      el("p", { class: "fortune" }, drawing("", "0 0 40 40", painted(CRYSTAL_BALL)), spin.fortune),
    spin.race && race(picture, spin.race, spin.winner),
    isBetting && sixDice(Array(6).fill(null), true),
    spin.rolls.map((each) => roll(picture, each)),
    isAlone && gain
      ? el("p", { class: ["sum", gain < 0 && "loss"] }, gain > 0 && "+", dollars(gain))
      : null,
  );
}

/**
 * What is in the outcome's place before there is one.
 * @param {Picture} picture
 */
export function nextSpin(picture) {
  const { view, notes } = picture;
  const text = notes.wheel ? "Round it goes…" : `${whose(picture, view.current)} spin`;
  return view.phase !== "over" && el("p", { class: "next-spin" }, text);
}

/**
 * @param {Picture} picture
 * @param {Wire<"gambler.event.dice">} event
 */
function roll(picture, { seat, dice, game, call }) {
  const words = el("span", { class: "called" }, call);
  if (seat === null)
    return el("div", { class: "shared" }, sixDice(dice, game === "sweepstakes"), words);
  return el(
    "div",
    { class: "roll" },
    el("span", { class: "roller" }, nameOf(picture, seat)),
    dice.map(die),
    words,
  );
}

/**
 * @param {(number | null)[]} dice
 * @param {boolean} lettered
 */
function sixDice(dice, lettered) {
  const items = dice.map((face, index) => el("li", {}, lettered && "ABCDEF"[index], die(face)));
  return el("ol", { class: "six" }, items);
}

/**
 * @param {Picture} picture
 * @param {number[]} steps
 * @param {number | undefined} winner
 */
function race(picture, steps, winner) {
  const lanes = HORSES.map((name, horse) =>
    el(
      "li",
      {
        class: [`seat-${horse}`, horse === winner && "won"],
        style: { "--run": steps[horse] / RACE_STEPS },
      },
      el(
        "span",
        { class: "runner" },
        horse < picture.players.length ? el("b", {}, nameOf(picture, horse)) : name,
      ),
      el("span", { class: "course" }, drawing("horse", "0 0 44 30", painted(HORSE))),
    ),
  );
  return [
    el("ol", { class: ["race", winner === undefined && "running"] }, lanes),
    el("p", { class: "called" }, winner === undefined ? "They’re off!" : `${HORSES[winner]} wins`),
  ];
}

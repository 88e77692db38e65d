// The wheel, with its pointer on the right, where a slot's name reads level.

import { svg } from "../../dom.js";
import { drawing, path } from "../pieces/drawing.js";
import { GAMES, WHEEL } from "./facts.js";

const SLOT_DEGREES = 360 / WHEEL.length;
const WEDGE = "M0 0 99.62-8.72A100 100 0 0 1 99.62 8.72z";
/** A longer name is squeezed, so that it stays in its slot in any font. */
const LONGEST_NAME = 12;

/** @param {{slot: number, laps: number}} position */
export function wheel({ slot, laps }) {
  const slots = WHEEL.map((game, index) =>
    svg(
      "g",
      { class: GAMES[game][0], transform: `rotate(${index * SLOT_DEGREES})` },
      path("wedge", WEDGE),
      svg(
        "text",
        {
          x: 96,
          y: 2.4,
          textLength: game.length > LONGEST_NAME ? 56 : null,
          lengthAdjust: "spacingAndGlyphs",
        },
        game,
      ),
      path("stud", "M103.6 9.06h0"),
    ),
  );
  const turning = drawing(
    "turning",
    "-112 -112 224 224",
    svg("circle", { class: "rim", r: 104 }),
    slots,
  );
  turning.style.rotate = `${laps * 360 - slot * SLOT_DEGREES}deg`;
  const still = drawing(
    "still",
    "-112 -112 224 224",
    svg("circle", { class: "hub", r: 27 }),
    path("star", "M0-19Q3-3 19 0 3 3 0 19-3 3-19 0-3-3 0-19z"),
    path("pointer", "M97.5 0 111-7.5v15z"),
  );
  return [turning, still];
}

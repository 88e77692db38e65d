// Dice.

import { el, svg } from "../../dom.js";
import { drawing, path } from "./drawing.js";

/** The spots of each face, numbered like a telephone's keys from 0. */
const SPOTS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * A face above six is written as a number.
 * @param {number | null} face Null for a die that cannot be seen.
 */
export function die(face) {
  const spots = face ? SPOTS[face] : undefined;
  const dots = [...(spots ?? "")]
    .map(Number)
    .map((n) => `M${(n % 3) * 10} ${Math.floor(n / 3) * 10}h0`);
  return el(
    "span",
    {
      class: face === null ? "die covered" : "die",
      role: "img",
      "aria-label": String(face ?? "hidden die"),
    },
    drawing(
      "",
      "-10 -10 40 40",
      spots ? path("spots", dots.join("")) : svg("text", { x: 10, y: 18 }, String(face ?? "?")),
    ),
  );
}

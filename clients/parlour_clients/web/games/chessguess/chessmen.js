// The five chess pieces, and the cloak that hides one.

import { drawing, painted } from "../pieces/drawing.js";

/** @type {readonly [string, string]} */
const BASE = ["body", "M9 36v-2q0-3 3-3h16q3 0 3 3v2z"];

/**
 * Each is drawn in a square of 40.
 * @type {Record<string, import("../pieces/card-art.js").Parts>}
 */
const SHAPES = {
  K: [
    ["body", "M18.5 3h3v3h3v3h-3v6h-3V9h-3V6h3z"],
    ["body", "M13 31C12 26 6 24 6 19c0-6 10-8 14-1 4-7 14-5 14 1 0 5-6 7-7 12z"],
    ["line", "M20 18v9M12 27h16"],
    BASE,
  ],
  Q: [
    ["body", "M12 31 6 13l7 8 1-12 4 11 2-13 2 13 4-11 1 12 7-8-6 18z"],
    ["beads", "M6 12h0M13.6 8h0M20 6h0M26.4 8h0M34 12h0"],
    ["line", "M11 27h18"],
    BASE,
  ],
  R: [
    ["body", "M13 31l1.5-14L11 14V6h4v3h3V6h4v3h3V6h4v8l-3.5 3L27 31z"],
    ["line", "M14.5 17h11M13.5 27h13"],
    BASE,
  ],
  B: [
    ["body", "M14 31l2-6c-7-5-3-12 4-17 7 5 11 12 4 17l2 6z"],
    ["beads", "M20 5.5h0"],
    ["line", "M24 12.5 19.5 19M15 25h10"],
    BASE,
  ],
  N: [
    ["body", "M13 31c0-6 6-8 7-13-2 2-5 2-7 4-2 3-7 1-6-3l6-9 1-6 4 3c10 0 13 11 11 24z"],
    ["line", "M14.5 13h.6M9.5 19.5h.2M22 11q5 5 4 15"],
    BASE,
  ],
  "?": [
    [
      "cloak",
      "M20 4c7 0 9 6 9.5 13S32 29 33 35q-3 2-6.5 0-3 2-6.5 0-3.5 2-6.5 0Q10 37 7 35c1-6 3-11 3.5-18S13 4 20 4z",
    ],
    ["query", "M16 16c0-6 8-6 8-.5 0 3-4 3.5-4 7M20 27.5h0"],
  ],
};

/** @type {Record<string, string>} */
export const PIECE_NAMES = { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight" };

/** @param {string} letter Or `?`, for a piece in disguise. */
export function chessman(letter) {
  const picture = drawing("chessman", "0 0 40 40", painted(SHAPES[letter]));
  picture.dataset.key = letter;
  return picture;
}

// The drawings on the cards, as path data, so that a card looks the same whatever fonts there are.

/**
 * A picture: each part is a class, which gives its colour, and an outline.
 * @typedef {ReadonlyArray<readonly [string, string]>} Parts
 */

/**
 * Each is 20 wide, around the origin.
 * @type {Record<string, string>}
 */
export const SUIT_SHAPES = {
  C: "M-2.6-1.7a4.9 4.9 0 1 1 5.2 0A4.9 4.9 0 1 1 .9 4Q1.2 8.5 4 10.5h-8q2.8-2 3.1-6.5A4.9 4.9 0 1 1-2.6-1.7z",
  D: "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11z",
  H: "M0 10C-3 5-10 1-10-4.5c0-6.5 8.5-7.5 10-1 1.5-6.5 10-5.5 10 1C10 1 3 5 0 10z",
  S: "M0-11C3-6 9.5-2.5 9.5 2.5c0 5-6.5 6-8.7 1.8Q1.2 8.5 4 10.5h-8q2.8-2 3.2-6.2C-3 8.5-9.5 7.5-9.5 2.5-9.5-2.5-3-6 0-11z",
};

/**
 * Pen strokes, 20 wide and 30 high.
 * @type {Record<string, string>}
 */
export const RANK_STROKES = {
  A: "M1 30 10 0l9 30M4.5 21h11",
  2: "M2 7C3-2 18-2 18 8c0 8-14 12-16 22h17",
  3: "M3 0h14L8 12c14-2 14 18 1 18-4 0-6-1-8-4",
  4: "M14 30V0L0 21h20",
  5: "M17 0H4L3 13c8-4 16 0 16 8 0 10-13 12-17 5",
  6: "M15 0C6 2 2 10 2 21a8.5 9 0 1 0 17 0 8.5 9 0 1 0-17 0",
  7: "M1 0h18C12 10 8 19 7 30",
  8: "M10 13a7 6.5 0 1 1 0-13 7 6.5 0 1 1 0 13 8.5 8.5 0 1 0 0 17 8.5 8.5 0 1 0 0-17",
  9: "M5 30c9-2 13-10 13-21A8.5 9 0 1 0 1 9a8.5 9 0 1 0 17 0",
  T: "M0 0v30M8 7a7 7 0 0 1 14 0v16a7 7 0 0 1-14 0z",
  J: "M16 0v22c0 11-14 10-14 1M10 0h9",
  Q: "M1 9a9 9 0 0 1 18 0v11a9 9 0 0 1-18 0zM11 21l9 11",
  K: "M2 0v30M18 0 2 18M8 12l11 18",
};

/**
 * How far below the centre the pips are: those in both side columns, and those in the middle one.
 * @type {Record<string, [number[], number[]]>}
 */
export const PIPS = {
  2: [[], [-42, 42]],
  3: [[], [-42, 0, 42]],
  4: [[-42, 42], []],
  5: [[-42, 42], [0]],
  6: [[-42, 0, 42], []],
  7: [[-42, 0, 42], [-21]],
  8: [
    [-42, 0, 42],
    [-21, 21],
  ],
  9: [[-45, -17, 17, 45], [0]],
  T: [
    [-45, -15, 15, 45],
    [-30, 30],
  ],
};

/** @type {Parts} */
const BODY = [
  ["robe", "M-26 0c0-12 8-17 18-20H8c10 3 18 8 18 20z"],
  ["lining", "M-8-20H8L0-4z"],
  ["gold", "M-9-20 0-6l9-14 5 2L4 0h-8l-10-18z"],
  ["stitch", "M-20-3l2-7M-15-3l1-7M20-3l-2-7M15-3l-1-7"],
];

/** @type {Parts} */
const FACE = [
  ["skin", "M-8-39H8v10c0 6-4 10-8 10s-8-4-8-10z"],
  [
    "line",
    "M-5.5-34.5l3-.5M5.5-34.5l-3-.5M-4.4-32.3h1M4.4-32.3h-1M.3-32l-1 4.5h1.4M-2-24.3q2 1 4 0",
  ],
];

/**
 * The upper half of each court card, standing on the origin, 54 wide and 54 high.
 * @type {Record<string, Parts>}
 */
export const COURTS = {
  K: [
    ["silver", "M-9-39c-5 6-2 12-6 17q4 4 8 1H7q4 3 8-1c-4-5-1-11-6-17z"],
    ...BODY,
    ...FACE,
    ["silver", "M-8-29c3 4 5 2 8 2s5 2 8-2c0 9-4 13-8 16-4-3-8-7-8-16zM-2-23.5h4"],
    ["gold", "M-10-38l-3-13 7 6 6-8 6 8 7-6-3 13z"],
    ["robe", "M0-45l2 2.5-2 2.5-2-2.5z"],
    ["silver", "M18.5-15v-29l2.5-6 2.5 6v29z"],
    ["gold", "M16-16h10v3h-3.5v9h-3v-9H16z"],
  ],
  Q: [
    ["hair", "M0-44c-14 0-12 12-14 18s-4 8-2 12h32c2-4 0-6-2-12s0-18-14-18z"],
    ...BODY,
    ...FACE,
    ["hair", "M0-39q-3 5-9 5l1-7H8l1 7q-6 0-9-5z"],
    ["gold", "M-9-40l-3-9q4 3 6-2 3 4 6-2 3 6 6 2 2 5 6 2l-3 9q-9-3-18 0z"],
    ["robe", "M-2.4-24.3q2.4-1.4 4.8 0-2.4 2.4-4.8 0z"],
    ["line", "M20-8q2-10 1-22"],
    ["lining", "M21-19q-4-1-4-6 4 1 4 6z"],
    ["robe", "M21-29c-5 0-5-6-4.5-9l2.5 2 2-4 2 4 2.5-2c.5 3 .5 9-4.5 9z"],
  ],
  J: [
    ["gold", "M-9-40c-4 5-4 11-4 15q3 3 6 1H7q3 2 6-1c0-4 0-10-4-15z"],
    ...BODY,
    ...FACE,
    ["silver", "M-3-44c-3-8-12-10-19-7 6 1 8 8 15 10z"],
    ["robe", "M-10-38c-4-9 8-12 16-10 7 2 9 6 4 10z"],
    ["lining", "M-10-40h20v3.5h-20z"],
    ["line", "M21-3v-38"],
    ["silver", "M21-52c4 6 4 9 0 14-4-5-4-8 0-14z"],
  ],
};

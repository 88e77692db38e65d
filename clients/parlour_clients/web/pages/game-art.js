// A small picture for each game. The square in its middle is enough where there is little room.

import { svg } from "../dom.js";
import { RANK_STROKES, SUIT_SHAPES } from "../games/pieces/card-art.js";

/**
 * @param {string} look Its class.
 * @param {string} d
 * @param {string} [transform]
 */
const path = (look, d, transform) => svg("path", { class: look, d, transform });

/**
 * @param {string} code
 * @param {string} transform
 */
function card([rank, suit], transform, look = "") {
  const ink = "DH".includes(suit) ? "art-red" : "art-black";
  return svg(
    "g",
    { transform },
    svg("rect", { class: ["art-paper", look], x: -21, y: -30, width: 42, height: 60, rx: 4 }),
    path(`${ink} art-pen`, RANK_STROKES[rank], "translate(-16.5 -25) scale(.42)"),
    path(ink, SUIT_SHAPES[suit], "translate(-12.3 -4.5) scale(.42)"),
    path(ink, SUIT_SHAPES[suit], "translate(5 13) scale(1.1)"),
  );
}

/**
 * @param {string[]} codes
 * @param {string} transform
 */
function hand(codes, transform) {
  const middle = (codes.length - 1) / 2;
  return codes.map((code, n) => card(code, `${transform} rotate(${(n - middle) * 15} 0 62)`));
}

/**
 * @template Item
 * @param {number} count
 * @param {(n: number) => Item} make
 */
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

const cribbage = () => [
  svg("rect", { class: "art-wood", x: -88, y: 16, width: 176, height: 28, rx: 14 }),
  path("art-holes", times(25, (n) => `M${n * 6.5 - 78} 25h0m0 10h0`).join("")),
  hand(["5C", "5D", "JS", "5H"], "translate(0 -17) scale(.85)"),
  svg("circle", { class: "art-gold", cx: 26, cy: 25, r: 4.5 }),
  svg("circle", { class: "art-red", cx: -19.5, cy: 35, r: 4.5 }),
];

const pairs = () =>
  ["2S", "KD", "7H", "3C", "9D", "AH", "7S", "QC", "4D", "8S"].map((code, n) => {
    const place = `translate(${((n % 5) - 2) * 33} ${n < 5 ? -22.5 : 22.5}) scale(.68)`;
    return card(code, place, code[0] === "7" ? "art-picked" : "");
  });

const gambler = () => [
  svg("circle", { class: "art-wood", r: 44 }),
  times(12, (n) =>
    path(
      ["art-red", "art-paper", "art-black"][n % 3],
      "M0 0V-39A39 39 0 0 1 19.5-33.8z",
      `rotate(${n * 30 + 10})`,
    ),
  ),
  svg("circle", { class: "art-gold", r: 10 }),
  path("art-gold", "M-6-48H6L0-33z"),
];

const chessguess = () =>
  [
    times(16, (n) => {
      const [column, rank] = [n % 4, Math.floor(n / 4)];
      const look = (column + rank) % 2 ? "art-wood" : "art-paper";
      return path(look, `M${column * 21 - 42} ${rank * 21 - 42}h21v21h-21z`);
    }),
    [
      [-10.5, -31.5],
      [31.5, 10.5],
      [-31.5, 31.5],
    ].map(([x, y]) => [
      svg("circle", { class: "art-black", cx: x, cy: y, r: 8.5 }),
      svg("text", { class: "art-gold", x, y: y + 4.5 }, "?"),
    ]),
    path("art-red art-pen", RANK_STROKES[2], "translate(-14.5 4.5) scale(.4)"),
    path("art-red art-pen", RANK_STROKES[3], "translate(6.5 -16.5) scale(.4)"),
  ].flat();

const anyGame = () => [
  card("AS", "translate(-13 -4) rotate(-12)"),
  svg("rect", { class: "art-red", x: 4, y: 2, width: 34, height: 34, rx: 7 }),
  path("art-spots", "M12 10h0M30 10h0M21 19h0M12 28h0M30 28h0"),
];

/** @type {Map<string, () => import("../dom.js").Child>} */
const PICTURES = new Map(
  Object.entries({
    hearts: () => hand(["QS", "TH", "KH", "AH"], "translate(0 -3) scale(1.05)"),
    cribbage,
    pairs,
    gambler,
    chessguess,
  }),
);

/** @param {string} game */
export function gameArt(game) {
  const picture = (PICTURES.get(game) ?? anyGame)();
  return svg(
    "svg",
    { class: "game-art", viewBox: "-54 -54 108 108", "aria-hidden": true },
    picture,
  );
}

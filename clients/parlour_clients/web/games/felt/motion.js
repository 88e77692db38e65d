// Moves the pieces from where one drawing had them to where the next has them.
//
// An element with `data-piece` is the same piece in both. One that is new comes from the element
// whose `data-place` is its `data-from`, and one that has gone leaves for its `data-to`.

import { setAttributes } from "../../dom.js";

/** @typedef {{from?: string | undefined, to?: string | undefined}} Travel */
/** @typedef {{x: number, y: number, width: number, layer: number}} Spot */

const TIMING = { duration: 300, easing: "cubic-bezier(.3, .1, .2, 1)" };
/** Pieces that arrive together, as in a deal, follow each other this many milliseconds apart. */
const STAGGER = 14;

/**
 * @param {HTMLElement} felt
 * @param {() => void} redraw
 * @returns {Promise<unknown>} Settles when every piece is at rest.
 */
export function withMotion(felt, redraw) {
  const before = piecesOn(felt);
  redraw();
  const after = piecesOn(felt);
  const moves = [];
  let arrivals = 0;
  for (const [name, { element, spot }] of after) {
    const old = before.get(name)?.spot;
    const start = old ?? placeOn(felt, element.dataset.from, spot);
    if (!start || Math.hypot(start.x - spot.x, start.y - spot.y) < 1) continue;
    const frames = [
      { ...displaced(spot, start), offset: 0, ...(old ? {} : { opacity: 0 }) },
      { opacity: 1, offset: 0.3 },
    ];
    const delay = old ? 0 : STAGGER * arrivals++;
    moves.push(element.animate(frames, { ...TIMING, delay, fill: "backwards" }).finished);
  }
  for (const [name, { element, spot }] of before) {
    const end = after.has(name) ? null : placeOn(felt, element.dataset.to, spot);
    if (end) moves.push(leave(felt, element, spot, end));
  }
  return Promise.allSettled(moves);
}

/** @param {HTMLElement} felt */
function piecesOn(felt) {
  const pieces = /** @type {NodeListOf<HTMLElement>} */ (felt.querySelectorAll("[data-piece]"));
  const shown = [...pieces].filter((element) => element.offsetWidth);
  return new Map(
    shown.map((element) => [element.dataset.piece, { element, spot: spotOf(felt, element) }]),
  );
}

/**
 * @param {HTMLElement} felt
 * @param {string | undefined} name
 * @param {Spot} piece Where the piece is that comes from the place, or goes to it.
 */
function placeOn(felt, name, piece) {
  const place = name && felt.querySelector(`[data-place="${CSS.escape(name)}"]`);
  return place instanceof HTMLElement ? { ...spotOf(felt, place), width: piece.width * 0.6 } : null;
}

/**
 * @param {HTMLElement} felt
 * @param {HTMLElement} element
 * @returns {Spot} Its centre, from the felt's corner.
 */
function spotOf(felt, element) {
  const [box, origin] = [element.getBoundingClientRect(), felt.getBoundingClientRect()];
  const [x, y] = [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y];
  const layer = Number(getComputedStyle(element.parentElement ?? element).zIndex) || 0;
  return { x, y, width: element.offsetWidth, layer };
}

/**
 * The keyframe that shows a piece at `there` while it really is `here`.
 * @param {Spot} here
 * @param {Spot} there
 */
function displaced(here, there) {
  return {
    translate: `${there.x - here.x}px ${there.y - here.y}px`,
    scale: there.width / here.width,
  };
}

/**
 * A piece that is no longer drawn makes its last journey above the felt.
 * @param {HTMLElement} felt
 * @param {HTMLElement} piece
 * @param {Spot} start
 * @param {Spot} end
 */
async function leave(felt, piece, start, end) {
  const ghost = /** @type {HTMLElement} */ (piece.cloneNode(true));
  ghost.removeAttribute("data-piece");
  ghost.ariaHidden = "true";
  ghost.classList.add("leaving");
  const [left, top, width] = [start.x, start.y, start.width].map((pixels) => `${pixels}px`);
  setAttributes(ghost, { style: { left, top, "--card-width": width, "--layer": start.layer } });
  felt.append(ghost);
  const frames = [
    { opacity: 1, offset: 0.7 },
    { ...displaced(start, end), opacity: 0 },
  ];
  await Promise.allSettled([ghost.animate(frames, { ...TIMING, duration: 380 }).finished]);
  ghost.remove();
}

// Loads a game's table, which is all that the rest of the page knows about games.

/**
 * What a table is to show.
 * @typedef {object} Scene
 * @property {any} view The game's own view. It is the truth, and the events are for animation.
 * @property {number | null} seat Null for a watcher.
 * @property {string[]} players
 * @property {number[]} toAct
 * @property {string[] | null} legal Null unless it is this seat's turn.
 * @property {any[]} events Those since the last scene.
 * @property {string | null} hint A move to mark.
 * @property {any[] | null} openViews In a replay, every seat's view.
 * @property {boolean} animate
 * @property {boolean} [lingers] Whether to stop at what must be read, even if nothing may move.
 * @property {boolean} [isReplay]
 * @property {boolean} [isJump] Whether it does not follow from the last scene.
 * @property {any} [detail] The game's part of the result, once there is one.
 *
 * @typedef {object} Seam
 * @property {Wire<"reply.games">["games"][number]} info
 * @property {(action: string) => void} act
 *
 * @typedef {object} Table
 * @property {(scene: Scene) => Promise<void>} show Resolves when its animations are over.
 * @property {() => void} destroy
 *
 * @typedef {(root: HTMLElement, seam: Seam) => Table} CreateTable
 */

import { el } from "../dom.js";

/**
 * The games that have a table of their own, and the style sheets that each needs before its table's.
 * @type {Map<string, string[]>}
 */
const DRAWN = new Map([
  ["chessguess", []],
  ["cribbage", ["board", "shows"]],
  ["gambler", ["wheel", "outcome"]],
  ["hearts", []],
  ["pairs", []],
]);
const SHARED_SHEETS = ["felt/felt.css", "felt/controls.css", "pieces/pieces.css"];

/**
 * A game that has no table of its own gets the general one.
 * @param {string} name
 * @returns {Promise<{createTable: CreateTable}>}
 */
export async function loadGame(name) {
  const folder = DRAWN.has(name) ? name : "general";
  const own = [...(DRAWN.get(name) ?? []), "table"].map((sheet) => `${folder}/${sheet}.css`);
  const files = [...SHARED_SHEETS, ...own];
  const [module] = await Promise.all([import(`./${folder}/table.js`), ...files.map(loadSheet)]);
  return module;
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Loads a style sheet once. One that fails is tried again the next time.
 * @param {string} file
 */
function loadSheet(file) {
  const loading =
    sheets.get(file) ??
    new Promise((resolve, reject) => {
      const link = el("link", { rel: "stylesheet", href: new URL(file, import.meta.url).href });
      link.addEventListener("load", resolve);
      link.addEventListener("error", () => {
        sheets.delete(file);
        link.remove();
        reject(new Error(`The style sheet ${file} could not be loaded.`));
      });
      document.head.append(link);
    });
  sheets.set(file, loading);
  return loading;
}

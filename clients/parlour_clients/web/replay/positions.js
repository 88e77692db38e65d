// A finished game's positions, fetched a page at a time as the player comes to them.

import { ask } from "../connection.js";

/** @typedef {{table: string} | {record: Wire<"Record">}} Source */

const PAGE = 100;

/** @param {Source} source */
export async function openPositions(source) {
  /** @type {Map<number, Promise<Wire<"reply.replay">>>} */
  const pages = new Map();

  /** @param {number} start */
  function pageFrom(start) {
    const page = pages.get(start) ?? ask("replay", { ...source, start, count: PAGE });
    pages.set(start, page);
    page.catch(() => pages.delete(start));
    return page;
  }

  /** @param {number} index */
  const at = async (index) => (await pageFrom(index - (index % PAGE))).frames[index % PAGE];

  const { game, players, length } = await pageFrom(0);
  return { game, players, length, at };
}

/** @typedef {Awaited<ReturnType<typeof openPositions>>} Positions */

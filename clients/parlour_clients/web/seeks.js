// The player's own seeks. The server forgets them with the connection, so they are made again.

import { ask, connection, onOnline, onPush } from "./connection.js";
import { chosenLevel } from "./levels.js";
import { Listeners } from "./listeners.js";
import { attempt } from "./notices.js";
import { go } from "./router.js";

/** @typedef {Omit<Wire<"request.seek">, "type">} Seek */

/** @type {Map<string, Seek>} By game. */
export const ownSeeks = new Map();
export const seekChanges = new Listeners();

export function followSeeks() {
  onPush("seated", ({ game, sought }) => sought && forget(game));
  onOnline(() => {
    for (const terms of [...ownSeeks.values()]) attempt(() => renew(terms));
  });
}

/** @param {Seek} terms */
export async function seek(terms) {
  const { table } = await ask("seek", terms);
  if (table) return;
  ownSeeks.set(terms.game, terms);
  seekChanges.tell();
}

/** @param {Seek} terms */
async function renew(terms) {
  try {
    await seek(terms);
  } catch (error) {
    if (connection.state === "online") forget(terms.game);
    throw error;
  }
}

/** @param {string} game */
export async function unseek(game) {
  forget(game);
  await ask("unseek", { game });
}

/** @param {string} game Starts it now, with the house in the empty seats. */
export async function fillSeek(game) {
  const { table } = await ask("fill_seek", { game, level: chosenLevel() });
  go(`/t/${table}`);
}

/** @param {string} game */
function forget(game) {
  ownSeeks.delete(game);
  seekChanges.tell();
}

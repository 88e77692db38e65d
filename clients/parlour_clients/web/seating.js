// The ways to get a seat. Each ends on the table's page.

import { ask } from "./connection.js";
import { go } from "./router.js";

/** @param {Omit<Wire<"request.create">, "type">} terms */
export async function createTable(terms) {
  const { table } = await ask("create", terms);
  go(`/t/${table}`);
}

/**
 * The salt is the player's share in the shuffle, which shows that nobody chose the cards.
 * @param {string} table
 */
export function takeSeat(table) {
  const salt = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return ask("join", { table, salt });
}

/** @param {string} table */
export async function joinTable(table) {
  await takeSeat(table);
  go(`/t/${table}`);
}

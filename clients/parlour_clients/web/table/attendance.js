// Coming to a table and leaving it, as the server and the others there need to know.

import { ask, onOnline } from "../connection.js";
import { attempt } from "../notices.js";

/** @import { Table } from "./state.js" */

/** @type {WeakSet<Table>} */
const steppedAwayFrom = new WeakSet();

/**
 * Follows the table until `signal`, through any number of connections. Gives its terms.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function attend(table, signal) {
  // Once this is answered, any `seated` that was on its way has come.
  const terms = await ask("view", { table: table.id });
  if (signal.aborted) return terms;
  const watchUnlessSeated = () => table.seated || ask("watch", { table: table.id });
  onOnline(() => attempt(watchUnlessSeated), signal);
  signal.addEventListener("abort", () => depart(table, terms));
  if (steppedAwayFrom.delete(table)) mention(ask("step_away", { table: table.id, back: true }));
  await watchUnlessSeated();
  return terms;
}

/**
 * Whether anybody but the player and the house has a seat, or may take one.
 * @param {Table} table
 * @param {Wire<"reply.view">} terms
 */
export function hasCompany(table, { players, house }) {
  return players.length > (house?.length ?? 0) + Math.max(1, table.ownSeats.size);
}

/**
 * @param {Table} table
 * @param {Wire<"reply.view">} terms
 */
function depart(table, terms) {
  if (table.result) return;
  if (table.seat === null) {
    table.forgetSeats();
    mention(ask("leave", { table: table.id }));
  } else if (table.isPlaying && hasCompany(table, terms)) {
    steppedAwayFrom.add(table);
    mention(ask("step_away", { table: table.id }));
  }
}

/** @param {Promise<unknown>} courtesy Its refusal is nothing to trouble the player with. */
function mention(courtesy) {
  courtesy.catch(() => {});
}

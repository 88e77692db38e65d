// Talk between two players, away from any table. It is kept until the page is reloaded.

import { ask } from "./connection.js";
import { openDialog } from "./controls.js";
import { session } from "./session.js";
import { MOST_LINES, talkForm, transcript } from "./talk.js";

/** @import { Line } from "./talk.js" */

/** @type {{player: string, line: Line}[]} */
const messages = [];
/** @type {{player: string, view: ReturnType<typeof transcript>} | undefined} */
let latest;

/**
 * @param {string} player The other one.
 * @param {string} text
 * @returns {boolean} Whether it is on the screen.
 */
export function takeMessage(player, text, speaker = player) {
  const line = { speaker, text };
  if (messages.push({ player, line }) > MOST_LINES) messages.shift();
  if (latest?.player !== player || !latest.view.element.isConnected) return false;
  latest.view.add(line);
  return true;
}

/** @param {string} player */
export function openConversation(player) {
  const lines = messages.filter((each) => each.player === player).map((each) => each.line);
  const view = transcript("Messages", lines);
  // A dialog silences the page's announcements, so this must speak for itself.
  view.element.role = "log";
  latest = { player, view };
  const reply = talkForm(async (text) => {
    await ask("tell", { player, text });
    takeMessage(player, text, session.name);
  });
  openDialog(`Talk with ${player}`, () => [view.element, reply]);
  reply.querySelector("input")?.focus();
}

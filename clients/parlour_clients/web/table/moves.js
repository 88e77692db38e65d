// Sends the player's moves, each once.

import { ask, Refusal } from "../connection.js";
import { attempt } from "../notices.js";
import { session } from "../session.js";

/** @param {import("./playback.js").Playback} playback */
export function mover(playback) {
  /** @type {Wire<"push.prompt"> | undefined} */
  let answered;
  /** @type {Wire<"push.prompt"> | undefined} Tried only once, since it may fail at once. */
  let forced;

  /** @param {string} action */
  async function send(action) {
    const { prompt } = playback;
    if (!prompt || prompt === answered) return;
    answered = prompt;
    try {
      await ask("act", { table: prompt.table, turn: prompt.turn, action });
    } catch (error) {
      answered = undefined;
      playback.mark(null);
      // If the clock was quicker, the story says so.
      if (!(error instanceof Refusal && error.code === "stale_turn")) throw error;
    }
  }

  /** @param {string} action */
  const act = (action) => attempt(() => send(action));

  function actIfForced() {
    const { prompt, isCaughtUp } = playback;
    if (!session.settings.forced || !isCaughtUp) return;
    if (prompt?.legal.length !== 1 || prompt === forced) return;
    forced = prompt;
    act(prompt.legal[0]);
  }

  return { act, actIfForced };
}

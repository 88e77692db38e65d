// What lies over the felt: the waiting room before a game, and the result after it.

import { button } from "../controls.js";
import { el, fill } from "../dom.js";
import { resultCard } from "./result.js";

/**
 * @param {import("./playback.js").Playback} playback
 * @param {ReturnType<typeof import("./waiting-room.js").waitingRoom>} room
 * @param {() => void} onStart Called when the waiting is over.
 */
export function feltOverlay(playback, room, onStart) {
  const { table } = playback;
  const element = el("div", { class: "overlay" });
  const resultButton = button("Result", showResult, "primary", { hidden: true });
  /** @type {unknown} The result, or the offer of a rematch, that was last put before the player. */
  let shown;

  function showResult() {
    if (!table.result) return;
    const card = resultCard(table, table.result, hideResult);
    fill(element, card);
    resultButton.hidden = true;
    if (!(document.activeElement instanceof HTMLInputElement)) card.focus();
  }

  function hideResult() {
    fill(element);
    resultButton.hidden = false;
    resultButton.focus();
  }

  function update() {
    if (table.isWaiting) {
      room.update();
      if (!room.element.isConnected) fill(element, room.element);
    } else if (room.element.isConnected) {
      room.element.remove();
      onStart();
    }
    const ending = table.rematch ?? table.result;
    if (!playback.isCaughtUp || ending === shown) return;
    shown = ending;
    showResult();
  }

  return { element, resultButton, update };
}

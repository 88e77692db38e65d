// Counts down the time that is left for a move.

import { el } from "../dom.js";
import { announce } from "../notices.js";
import { duration } from "../wording.js";

const URGENT_SECONDS = 10;

/**
 * @param {import("./state.js").Table} table
 * @param {AbortSignal} signal
 */
export function clock(table, signal) {
  const element = el("span", { class: "move-clock", role: "timer", "aria-label": "Time left" });
  function tick() {
    const { prompt } = table;
    element.hidden = prompt?.time == null;
    if (prompt?.time == null) return;
    const left = Math.max(0, Math.ceil(prompt.time - (Date.now() - prompt.at) / 1000));
    const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const text = left >= 3600 ? duration(left) : digits;
    if (text === element.textContent) return;
    element.textContent = text;
    element.classList.toggle("urgent", left <= URGENT_SECONDS);
    if (left === URGENT_SECONDS) announce(`${left} seconds left.`);
  }
  const timer = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
  return element;
}

// What the expert would do and why, and what each other move would cost.

import { ask } from "../connection.js";
import { button, iconButton } from "../controls.js";
import { el, fill } from "../dom.js";
import { bar } from "../layout.js";
import { announce } from "../notices.js";
import { figure, withSuits } from "../wording.js";

// Hearts has 286 ways to pass.
const MOST_ROWS = 30;

/** @param {import("./playback.js").Playback} playback */
export function hintCard(playback) {
  const element = el("section", { class: "panel hint-card", "aria-label": "Hint", hidden: true });
  const why = el("p");
  /** @type {Wire<"push.prompt"> | undefined} */
  let about;

  /** @param {string} [action] To be compared with the best. */
  async function consult(action) {
    const { prompt } = playback;
    if (!prompt) return;
    const hint = await ask("hint", { table: prompt.table, turn: prompt.turn, action });
    if (prompt !== playback.prompt) return;
    about = prompt;
    fill(why, withSuits(hint.why));
    announce(`Hint: ${withSuits(hint.action)}. ${why.textContent}`);
    if (action) return why.scrollIntoView({ block: "nearest" });
    const title = el("h2", {}, "Try: ", el("strong", {}, withSuits(hint.action)));
    /** @type {HTMLElement} */
    const close = iconButton("close", "Close the hint", () => {
      close.blur();
      element.hidden = true;
      // A table that is drawn takes the focus, if nothing else has it.
      playback.mark(hint.action);
    });
    fill(element, el("header", {}, title, close), why, values(hint, consult));
    element.hidden = false;
    playback.mark(hint.action);
  }

  function update() {
    if (about !== playback.prompt) element.hidden = true;
  }

  return { element, update, open: () => consult() };
}

/**
 * @param {Wire<"reply.hint">} hint
 * @param {(action: string) => unknown} compare
 */
function values({ values, unit }, compare) {
  if (!values || values.length < 2) return null;
  const shown = values.slice(0, MOST_ROWS);
  const best = shown[0].value;
  const most = best - shown[shown.length - 1].value || 1;
  const lines = shown.map(({ action, value }, rank) => {
    const cost = rank ? figure(value - best) : "best";
    const parts = [el("span", {}, withSuits(action)), bar(0, 1 - (best - value) / most), cost];
    return el(
      "li",
      {},
      button(parts, () => compare(action), "plain"),
    );
  });
  const which = shown.length < values.length ? `The best ${shown.length} moves` : "Every move";
  const note = el("small", {}, `In ${unit}. Pick one to compare it.`);
  return el("details", {}, el("summary", {}, which), note, el("ol", { class: "move-list" }, lines));
}

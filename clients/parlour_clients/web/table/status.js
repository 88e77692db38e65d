// The strip under the felt: whose turn it is, and what last happened.

import { button } from "../controls.js";
import { el, fill } from "../dom.js";
import { announce } from "../notices.js";
import { listed } from "../wording.js";
import { offerStandIn } from "./menu.js";
import { verdict } from "./result.js";

/** @import { Playback } from "./playback.js" */

const OWN_TURN = "Your turn";

/**
 * @param {Playback} playback
 * @param {string} title The game's.
 */
export function statusLine(playback, title) {
  const { table, signal } = playback;
  const now = el("strong", { id: "status" });
  const last = el("small", {}, table.lines.findLast((line) => !line.speaker)?.text);
  table.newLines.add((line) => line.speaker ?? fill(last, line.text), signal);
  const standIn = button("Stand-in", () => offerStandIn(table.id), "", { hidden: true });
  /** @type {unknown} */
  let announced;

  function update() {
    const { prompt, isCaughtUp } = playback;
    const hasMoved = now.textContent === OWN_TURN && playback.isDrawingEvents && !prompt;
    if (hasMoved) fill(last);
    const text = hasMoved ? "Playing your move" : (describe(playback) ?? now.textContent);
    fill(now, text).classList.toggle("own-turn", text === OWN_TURN);
    document.title = `${prompt ? "Your turn · " : ""}${title} · Parlour`;
    standIn.hidden = !table.isPlaying || !table.away.size;
    const news = prompt ?? table.result;
    if (!isCaughtUp || !news || news === announced) return;
    announce(text);
    announced = news;
  }

  return { element: el("div", { class: "status-line" }, now, last), standIn, update };
}

/** @param {Playback} playback There is nothing new to say while a move is being drawn. */
function describe({ table, shown, prompt, isCaughtUp, isDrawingEvents }) {
  if (table.result && isCaughtUp) return verdict(table.result, table);
  if (!shown?.frame.view) return "Waiting for players";
  if (isDrawingEvents) return shown.events.some(({ kind }) => kind === "start") ? "Starting" : null;
  if (prompt) return OWN_TURN;
  const others = shown.frame.to_act.filter((seat) => seat !== shown.frame.seat);
  const names = others.map((seat) => table.nameOf(seat) + (table.away.has(seat) ? " (away)" : ""));
  return names.length ? `Waiting for ${listed(names)}` : null;
}

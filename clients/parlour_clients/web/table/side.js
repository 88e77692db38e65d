// The story of the game and the table's talk: beside the felt, or on a phone in a sheet over it.

import { ask } from "../connection.js";
import { button, iconButton } from "../controls.js";
import { el, fill } from "../dom.js";
import { icon } from "../icons.js";
import { announce } from "../notices.js";
import { session } from "../session.js";
import { talkForm, transcript } from "../talk.js";

/** @import { Table } from "./state.js" */

const BUBBLE_MS = 6000;

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export function sidePanel(table, signal) {
  const story = transcript("Moves and talk", table.lines);
  const close = iconButton("close", "Close moves and talk", () => setOpen(false));
  const element = el(
    "section",
    { class: "side talk-sheet", "aria-label": "Talk" },
    el("header", {}, el("h2", {}, "Moves and talk"), close),
    story.element,
    talkForm((text) => say(table, text)),
  );
  const unread = el("span", { class: "unread" });
  const label = [icon("talk"), el("span", { class: "unseen" }, "Moves and talk "), unread];
  const opener = button(label, () => setOpen(true), "plain side-opener");
  const bubbles = el("div", { class: "bubbles", "aria-hidden": true });

  /** @param {boolean} open */
  function setOpen(open) {
    element.classList.toggle("open", open);
    fill(unread);
    (open ? close : opener).focus();
  }

  element.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  table.newLines.add((line) => {
    story.add(line);
    if (line.speaker === undefined) return;
    announce(`${line.speaker} says: ${line.text}`);
    if (element.offsetParent) return;
    fill(unread, Number(unread.textContent) + 1);
    const bubble = el("p", {}, el("strong", {}, el("bdi", {}, line.speaker)), " ", line.text);
    fill(bubbles, bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }, signal);
  return { element, opener, bubbles };
}

/**
 * @param {Table} table
 * @param {string} text
 */
async function say(table, text) {
  if (table.seat !== null && !table.result) return ask("say", { table: table.id, text });
  await ask("tell", { table: table.id, text });
  table.write({ speaker: session.name, text, aside: !table.result });
}

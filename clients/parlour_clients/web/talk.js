// A list of what has been said, with a field in which to say more.

import { form, submitButton } from "./controls.js";
import { el } from "./dom.js";
import { append } from "./notices.js";
import { session } from "./session.js";

/** @typedef {{text: string, speaker?: string, aside?: boolean}} Line Narration, or else talk. */

export const MOST_LINES = 300;

/**
 * @param {string} label
 * @param {Line[]} lines
 */
export function transcript(label, lines) {
  const list = el("div", {}, lines.map(lineElement));
  const box = { class: "transcript", role: "group", "aria-label": label, tabindex: 0 };
  /** @param {Line} line */
  const add = (line) => append(list, lineElement(line), MOST_LINES);
  return { element: el("div", box, list), add };
}

/** @param {Line} line */
function lineElement({ text, speaker, aside }) {
  if (speaker === undefined) return el("p", {}, text);
  const who = el("strong", {}, el("bdi", {}, speaker), aside && " (watching)");
  return el("p", { class: "said" }, who, " ", el("bdi", {}, text));
}

/** @param {(text: string) => Promise<unknown>} send */
export function talkForm(send) {
  const input = el("input", {
    "aria-label": "Say something",
    placeholder: "Say something",
    maxlength: session.limits.say_characters,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  async function submit() {
    const text = input.value;
    if (text.trim()) await send(text.trim());
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  }
  return form(submit, el("div", { class: "inline" }, input, submitButton("Send", "")));
}

// Buttons, fields, forms and dialogs, which look and behave alike on every page.

import { Refusal } from "./connection.js";
import { el, fill } from "./dom.js";
import { icon } from "./icons.js";
import { attempt } from "./notices.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {[value: string, label: string]} Choice */

let lastId = 0;

/**
 * It ignores further presses until `work` is done, and shows any refusal.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {string} look `primary`, `plain` or `danger`.
 * @param {Attributes} attributes
 */
export function button(label, work, look = "", attributes = {}) {
  const onclick = () => whileBusy(control, () => attempt(work));
  const all = { type: "button", class: ["button", look], onclick, ...attributes };
  /** @type {HTMLButtonElement} */
  const control = el("button", all, label);
  return control;
}

/**
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {() => unknown} work
 */
export function iconButton(name, label, work) {
  return button(icon(name), work, "plain", { "aria-label": label, title: label });
}

/**
 * A link that looks like a button.
 * @param {Child} label
 * @param {string} href
 * @param {string} look
 * @param {Attributes} attributes
 */
export function link(label, href, look = "", attributes = {}) {
  return el("a", { class: ["button", look], href, ...attributes }, label);
}

/**
 * @param {HTMLElement} element
 * @param {() => Promise<void>} work
 */
async function whileBusy(element, work) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  await work().finally(() => element.removeAttribute("aria-busy"));
}

/**
 * A refusal is shown in the form, which keeps what was typed.
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const problem = el("p", { class: "problem", role: "alert" });
  const element = el("form", {}, ...children, problem);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(element, async () => {
      fill(problem);
      try {
        await submit();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        fill(problem, error.message).scrollIntoView({ block: "nearest" });
      }
    });
  });
  return element;
}

/**
 * @param {Child} label
 * @param {string} look
 */
export function submitButton(label, look = "primary") {
  return el("button", { class: ["button", look] }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [help]
 */
export function field(label, control, help) {
  control.id = `field-${++lastId}`;
  if (help) control.setAttribute("aria-describedby", `${control.id}-help`);
  const note = help && el("small", { id: `${control.id}-help` }, help);
  const words = el("div", {}, el("label", { for: control.id }, label), note);
  return el("div", { class: "field" }, words, control);
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} [change]
 */
export function toggle(checked, change) {
  const input = el("input", { type: "checkbox", role: "switch", checked });
  if (change) input.addEventListener("change", () => attempt(() => change(input.checked)));
  return input;
}

/**
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} [change]
 */
export function select(choices, chosen, change) {
  const options = choices.map(([value, label]) =>
    el("option", { value, selected: value === chosen }, label),
  );
  const element = el("select", {}, options);
  if (change) element.addEventListener("change", () => attempt(() => change(element.value)));
  return element;
}

/**
 * A few choices side by side.
 * @param {string} legend
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 */
export function segments(legend, choices, chosen, change) {
  const name = `segments-${++lastId}`;
  const radios = choices.map(([value, label]) => {
    const onchange = () => attempt(() => change(value));
    const input = el("input", { type: "radio", name, checked: value === chosen, onchange });
    return el("label", {}, input, el("span", {}, label));
  });
  const group = { class: "segments", role: "radiogroup", "aria-labelledby": name };
  return el("div", { class: "field" }, el("div", { id: name }, legend), el("div", group, radios));
}

/**
 * Opens a dialog. Escape, a press outside it, and leaving the page all close it.
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function openDialog(title, content) {
  const dialog = el("dialog", { "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  const close = () => dialog.close();
  const heading = el("header", {}, el("h2", {}, title), iconButton("close", "Close", close));
  fill(dialog, el("div", { class: "stack" }, heading, content(close)));
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @param {() => unknown} work
 */
export function confirmThen(question, consequence, verb, work, look = "danger") {
  openDialog(question, (close) => {
    const agree = () => {
      close();
      return work();
    };
    const answers = [button("Cancel", close), button(verb, agree, look)];
    return [el("p", {}, consequence), el("div", { class: "buttons" }, answers)];
  });
}

// Passing messages: notices that all can see, and announcements for a screen reader alone.

import { Refusal } from "./connection.js";
import { el, fill } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {{label: string, href: string} | {label: string, run: () => unknown}} Offer */

const MOST_NOTICES = 3;
const NOTICE_MS = 7000;
const OFFER_MS = 30_000;
const ANNOUNCEMENTS_KEPT = 20;

const shown = el("div", { class: "notices", "aria-live": "polite" });
const spoken = el("div", { class: "unseen", id: "announcements", "aria-live": "polite" });
export const noticeArea = el("aside", { "aria-label": "Notices" }, shown, spoken);

/**
 * @param {string} text
 * @param {Offer} [offer] What the player can do about it.
 */
export function notify(text, offer) {
  const notice = el("div", { class: "notice" });
  const dismiss = () => notice.remove();
  const close = { class: "button plain", "aria-label": "Dismiss", onclick: dismiss };
  fill(
    notice,
    el("p", {}, text),
    offer && offerControl(offer, dismiss),
    el("button", close, icon("close")),
  );
  append(shown, notice, MOST_NOTICES);
  setTimeout(dismiss, offer ? OFFER_MS : NOTICE_MS);
}

/**
 * @param {Offer} offer
 * @param {() => void} onclick
 */
function offerControl(offer, onclick) {
  const attributes = { class: "button primary", onclick };
  if ("href" in offer) return el("a", { ...attributes, href: offer.href }, offer.label);
  const control = el("button", attributes, offer.label);
  control.addEventListener("click", () => attempt(offer.run));
  return control;
}

/** @param {string} text */
export function announce(text) {
  if (text) append(spoken, el("p", {}, text), ANNOUNCEMENTS_KEPT);
}

/**
 * Runs `work`, and tells the player if the server refuses it.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message);
  }
}

/**
 * Adds a child, and drops the oldest if there are then more than `most`.
 * @param {Element} parent
 * @param {Element} child
 * @param {number} most
 */
export function append(parent, child, most) {
  parent.append(child);
  if (parent.childElementCount > most) parent.firstElementChild?.remove();
}

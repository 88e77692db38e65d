// Shows the page that the address names, and keeps the browser's back and forward in step.

import { connection, onOnline, Refusal } from "./connection.js";
import { link } from "./controls.js";
import { el, fill } from "./dom.js";
import { Listeners } from "./listeners.js";

/**
 * @typedef {object} Visit
 * @property {string} name The second part of the path, as `k3f9` in `/t/k3f9`. It may be empty.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the player leaves the page.
 */
/** @typedef {{title: string, content: import("./dom.js").Child, fillsScreen?: boolean}} Page */
/** @typedef {(visit: Visit) => Page | Promise<Page>} Route */

export const main = el("main", { id: "main", tabindex: -1 });
/** Told when a page has been shown. */
export const arrivals = new Listeners();

/** @type {Map<string, Route>} */
let routes;
let leaving = new AbortController();
let awaitsConnection = true;

/** @param {Record<string, Route>} byFirstPart */
export function startRouter(byFirstPart) {
  routes = new Map(Object.entries(byFirstPart));
  addEventListener("popstate", showPage);
  document.addEventListener("click", followLink);
  onOnline(() => awaitsConnection && showPage());
  showPage();
}

/**
 * @param {string} address
 * @param {boolean} replace Whether `back` should pass over the page that is being left.
 */
export function go(address, replace = false) {
  const isHere = address === location.pathname + location.search;
  history[replace || isHere ? "replaceState" : "pushState"](null, "", address);
  showPage();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const anchor = event.target instanceof Element && event.target.closest("a");
  if (!anchor || anchor.origin !== location.origin || anchor.download) return;
  if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(anchor.pathname + anchor.search);
}

async function showPage() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  awaitsConnection = connection.state !== "online";
  main.inert = true;
  const page = awaitsConnection ? waitingPage() : await build(signal);
  if (signal.aborted) return;
  main.inert = false;
  document.title = page.title ? `${page.title} · Parlour` : "Parlour";
  document.body.classList.toggle("fills-screen", Boolean(page.fillsScreen));
  fill(main, page.content).focus({ preventScroll: true });
  scrollTo(0, 0);
  arrivals.tell();
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const [, first, second = ""] = location.pathname.split("/");
  const route = routes.get(first);
  try {
    const query = new URLSearchParams(location.search);
    if (route) return await route({ name: decodeURIComponent(second), query, signal });
  } catch (error) {
    if (error instanceof Refusal) return refusedPage(error, signal);
    if (!(error instanceof URIError)) throw error;
  }
  return deadEnd("No such page", "Check that the whole of the link was copied.");
}

/**
 * @param {Refusal} refusal
 * @param {AbortSignal} signal
 */
function refusedPage({ code, message }, signal) {
  if (code === "offline") {
    awaitsConnection ||= !signal.aborted;
    return waitingPage();
  }
  if (code !== "unknown_table") return deadEnd("This cannot be shown", message);
  return deadEnd("No such table", `${message} Check that the whole of the link was copied.`);
}

/** @returns {Page} */
function waitingPage() {
  const heading = el("h1", { class: "unseen" }, "Connecting");
  const content = el("div", { class: "dead-end" }, heading, el("span", { class: "spinner" }));
  return { title: "", content };
}

/**
 * @param {string} title
 * @param {string} text
 * @returns {Page}
 */
export function deadEnd(title, text) {
  const parts = [el("h1", {}, title), el("p", {}, text), link("See the games", "/", "primary")];
  return { title, content: el("div", { class: "dead-end" }, parts) };
}

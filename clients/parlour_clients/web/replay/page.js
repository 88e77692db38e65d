// `/replay/TABLE`: a finished game, to step through. `/replay` alone opens a record file.

import { button, field, form, link, openDialog, select, toggle } from "../controls.js";
import { el } from "../dom.js";
import { icon } from "../icons.js";
import { badge, pageHeading } from "../layout.js";
import { arrivals, go } from "../router.js";
import { session } from "../session.js";
import { shareBox } from "../sharing.js";
import { layFelt } from "../table/felt.js";
import { openPositions } from "./positions.js";
import { readRecord, saveRecord } from "./record-file.js";
import { reviewPanel } from "./review.js";
import { slider } from "./slider.js";
import { Stepper } from "./stepper.js";

/** @import { Page, Route, Visit } from "../router.js" */

// Safari allows a page only so many changes of address a minute.
const ADDRESS_MS = 400;

/** @type {import("./positions.js").Positions | undefined} */
let fromFile;

/** @type {Route} */
export async function replayPage(visit) {
  const table = visit.name.toLowerCase();
  if (table) return viewer(await openPositions({ table }), visit, table);
  return fromFile && visit.query.has("file") ? viewer(fromFile, visit) : fileChooser();
}

/** @returns {Page} */
function fileChooser() {
  const input = el("input", { type: "file" });
  async function open() {
    const [file] = input.files ?? [];
    // Otherwise the same file, once mended, could not be chosen again.
    input.value = "";
    if (!file) return;
    fromFile = await openPositions({ record: await readRecord(file) });
    go("/replay?file");
  }
  const chooser = form(open, field("Record file", input));
  input.addEventListener("change", () => chooser.requestSubmit());
  const subtitle = "A game that was saved here, or by the arena or a contest.";
  const content = [pageHeading("Open a record", subtitle), el("div", { class: "panel" }, chooser)];
  return { title: "Open a record", content };
}

/**
 * @param {import("./positions.js").Positions} positions
 * @param {Visit} visit
 * @param {string} [table]
 * @returns {Promise<Page>}
 */
async function viewer(positions, { query, signal }, table) {
  const { players } = positions;
  const felt = await layFelt(positions.game, () => {}, signal);
  const stepper = new Stepper(positions, felt, signal);
  const seat = query.has("seat") ? Number(query.get("seat")) : players.indexOf(session.name);
  stepper.seat = seat in players ? seat : 0;
  const review = table ? reviewPanel(table, stepper) : undefined;
  arrivals.add(() => {
    stepper.goTo(Math.trunc(Number(query.get("move"))) || 0);
    if (query.has("review")) review?.load();
  }, signal);
  const address = keepInAddress(stepper, query);

  /** @param {Partial<Pick<Stepper, "seat" | "openHands">>} change */
  const look = (change) => Object.assign(stepper, change).draw();
  /** @type {import("../controls.js").Choice[]} */
  const seats = players.map((name, at) => [`${at}`, `${at + 1}. ${name}`]);
  const viewpoint = players.length > 1 && [
    field(
      "Seat",
      select(seats, `${stepper.seat}`, (it) => look({ seat: Number(it) })),
    ),
    field(
      "Open hands",
      toggle(true, (openHands) => look({ openHands })),
    ),
  ];
  const share = () => openDialog("Share this position", () => shareBox(address()));
  const keeping = table && [
    button("Share", share),
    button("Save the record", () => saveRecord(table)),
  ];
  const back = link(icon("back"), "/history", "plain", { "aria-label": "History" });
  const content = el(
    "div",
    { class: "table-page replay-page" },
    el("div", { class: "top-bar" }, back, el("h1", {}, felt.info.title), badge("Replay")),
    felt.element,
    slider(stepper),
    el(
      "div",
      { class: "side" },
      review?.current,
      viewpoint,
      review?.element,
      el("div", { class: "buttons" }, keeping),
    ),
  );
  return { title: `Replay of ${felt.info.title}`, content, fillsScreen: true };
}

/**
 * So that a reload, a bookmark or `back` comes to the same position. Gives its address.
 * @param {Stepper} stepper
 * @param {URLSearchParams} query
 */
function keepInAddress(stepper, query) {
  let timer = 0;
  function address() {
    query.set("move", `${stepper.index}`);
    query.set("seat", `${stepper.seat}`);
    if (stepper.decisions.size) query.set("review", "1");
    return `${location.pathname}?${query}`;
  }
  stepper.positionsShown.add(() => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", address()), ADDRESS_MS);
  });
  stepper.signal.addEventListener("abort", () => clearTimeout(timer));
  return address;
}

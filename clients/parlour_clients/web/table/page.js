// `/t/TABLE`: a table, to join, to play at or to watch.

import { ask, Refusal } from "../connection.js";
import { button, iconButton, link } from "../controls.js";
import { el, fill } from "../dom.js";
import { icon } from "../icons.js";
import { badge } from "../layout.js";
import { attempt } from "../notices.js";
import { arrivals } from "../router.js";
import { unusualOptions } from "../rules.js";
import { session } from "../session.js";
import { clockTerms, dotted } from "../wording.js";
import { attend, hasCompany } from "./attendance.js";
import { clock } from "./clock.js";
import { layFelt } from "./felt.js";
import { hintCard } from "./hint.js";
import { openMenu } from "./menu.js";
import { Playback } from "./playback.js";
import { resultCard } from "./result.js";
import { sidePanel } from "./side.js";
import { tableWithId } from "./state.js";
import { statusLine } from "./status.js";
import { waitingRoom } from "./waiting-room.js";

/** @type {import("../router.js").Route} */
export async function tablePage({ name, signal }) {
  const table = tableWithId(name.toLowerCase());
  let terms = await attend(table, signal);
  const felt = await layFelt(terms.game ?? "", (action) => attempt(() => act(action)), signal);
  const game = felt.info;
  const options = unusualOptions(game, terms.options ?? terms.view?.options);
  const termsText = dotted(terms.rated && "Rated", clockTerms(terms.clock), ...options);

  const playback = new Playback(table, felt, signal, update);
  const status = statusLine(playback, game.title);
  const hint = hintCard(playback);
  const side = sidePanel(table, signal);
  const room = waitingRoom(table, termsText);
  const overlay = el("div", { class: "overlay" });
  const watching = badge("Watching");
  const hintButton = button([icon("hint"), "Hint"], hint.open, "", { hidden: true });
  const resultButton = button("Result", showResult, "primary", { hidden: true });
  /** @type {Wire<"push.prompt"> | undefined} */
  let answered;
  /** @type {unknown} The result, or the offer of a rematch, that has been put before the player. */
  let ending;

  /** @param {string} action */
  async function act(action) {
    const { prompt } = playback;
    if (!prompt || prompt === answered) return;
    answered = prompt;
    try {
      await ask("act", { table: table.id, turn: prompt.turn, action });
    } catch (error) {
      answered = undefined;
      playback.mark(null);
      if (!(error instanceof Refusal && error.code === "stale_turn")) throw error;
    }
  }

  function showResult() {
    if (!table.result) return;
    const card = resultCard(table, table.result, () => {
      fill(overlay);
      resultButton.hidden = false;
      resultButton.focus();
    });
    fill(overlay, card);
    resultButton.hidden = true;
    if (!(document.activeElement instanceof HTMLInputElement)) card.focus();
  }

  function update() {
    const { prompt, isCaughtUp } = playback;
    const isWaiting = table.frame?.view === null && !table.result;
    if (isWaiting) {
      room.update();
      if (!room.element.isConnected) fill(overlay, room.element);
    } else if (room.element.isConnected) {
      room.element.remove();
      attempt(learnWhoSatDown);
    }
    status.update();
    hint.update();
    watching.hidden = table.seat !== null || isWaiting || Boolean(table.result);
    hintButton.hidden =
      table.seat === null || hasCompany(table, terms) || !!terms.rated || !!table.result;
    hintButton.ariaDisabled = String(!prompt);
    if (!isCaughtUp) return;
    if (table.result && ending !== (table.rematch ?? table.result)) {
      ending = table.rematch ?? table.result;
      showResult();
    }
    if (session.settings.forced && prompt?.legal.length === 1) attempt(() => act(prompt.legal[0]));
  }

  async function learnWhoSatDown() {
    terms = await ask("view", { table: table.id });
    update();
  }

  // A game measures its box as it draws, so it must be in the page first.
  arrivals.add(() => playback.start(), signal);
  const menu = iconButton("menu", "Menu", () =>
    openMenu(table, game, termsText, hasCompany(table, terms)),
  );
  const back = link(icon("back"), "/", "plain", { "aria-label": "All games" });
  const title = [el("h1", {}, game.title), terms.rated && badge("Rated"), watching];
  const tools = [clock(table, signal), side.opener, menu];
  const controls = [status.standIn, hintButton, resultButton];
  const content = el(
    "div",
    { class: "table-page" },
    el("div", { class: "top-bar" }, back, title, el("div", { class: "top-controls" }, tools)),
    felt.element,
    overlay,
    side.bubbles,
    el("div", { class: "strip" }, status.element, controls),
    hint.element,
    side.element,
  );
  return { title: game.title, content, fillsScreen: true };
}

// `/t/TABLE`: a table, to join, to play at or to watch.

import { ask } from "../connection.js";
import { button, iconButton, link } from "../controls.js";
import { el, fill } from "../dom.js";
import { icon } from "../icons.js";
import { badge } from "../layout.js";
import { attempt } from "../notices.js";
import { arrivals } from "../router.js";
import { unusualOptions } from "../rules.js";
import { clockTerms, dotted } from "../wording.js";
import { attend, hasCompany } from "./attendance.js";
import { clock } from "./clock.js";
import { layFelt } from "./felt.js";
import { hintCard } from "./hint.js";
import { openMenu } from "./menu.js";
import { mover } from "./moves.js";
import { feltOverlay } from "./overlay.js";
import { Playback } from "./playback.js";
import { sidePanel } from "./side.js";
import { tableWithId } from "./state.js";
import { statusLine } from "./status.js";
import { waitingRoom } from "./waiting-room.js";

/** @type {import("../router.js").Route} */
export async function tablePage({ name, signal }) {
  const table = tableWithId(name.toLowerCase());
  let terms = await attend(table, signal);
  const felt = await layFelt(terms.game ?? "", (action) => moves.act(action), signal);
  const game = felt.info;
  const options = unusualOptions(game, terms.options ?? terms.view?.options);
  const kind = terms.rated ? "Rated" : !terms.commit && "Fixed deals";
  const termsText = dotted(kind, clockTerms(terms.clock), ...options);

  const playback = new Playback(table, felt, signal, update);
  const status = statusLine(playback, game.title);
  const hint = hintCard(playback);
  const side = sidePanel(table, signal);
  /** @type {ReturnType<typeof mover>} */
  const moves = mover(playback);
  const room = waitingRoom(table, termsText, Boolean(terms.rated));
  const overlay = feltOverlay(playback, room, () => attempt(learnWhoSatDown));
  const label = badge("");
  const hintButton = button([icon("hint"), "Hint"], hint.open, "", { hidden: true });

  function update() {
    overlay.update();
    status.update();
    hint.update();
    const isWatching = table.seat === null && !table.isWaiting && !table.result;
    fill(label, isWatching ? "Watching" : "Rated").hidden = !isWatching && !terms.rated;
    hintButton.hidden = !table.isPlaying || hasCompany(table, terms) || Boolean(terms.rated);
    hintButton.ariaDisabled = String(!playback.prompt);
    moves.actIfForced();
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
  const title = [el("h1", {}, game.title), label];
  const tools = [clock(table, signal), side.opener, menu];
  const controls = [status.standIn, hintButton, overlay.resultButton];
  const content = el(
    "div",
    { class: "table-page" },
    el("div", { class: "top-bar" }, back, title, el("div", { class: "top-controls" }, tools)),
    felt.element,
    overlay.element,
    side.bubbles,
    el("div", { class: "strip" }, status.element, controls),
    hint.element,
    side.element,
  );
  return { title: game.title, content, fillsScreen: true };
}

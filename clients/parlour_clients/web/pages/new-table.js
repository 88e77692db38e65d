// `/new/GAME`: a table with the opponents, options and clock of the player's choice.

import { ask } from "../connection.js";
import { button, field, form, segments, select, submitButton, toggle } from "../controls.js";
import { el, fill } from "../dom.js";
import { pageHeading, panel } from "../layout.js";
import { chosenLevel, LEVELS } from "../levels.js";
import { deadEnd, go } from "../router.js";
import { rulesText } from "../rules.js";
import { createTable } from "../seating.js";
import { seek } from "../seeks.js";
import { gameNamed } from "../session.js";
import { clockTerms, labelOf } from "../wording.js";
import { passwordNeeded } from "./account.js";
import { gameArt } from "./game-art.js";

/** @import { Choice } from "../controls.js" */

/** @type {Choice[]} */
const CLOCKS = [0, 15, 30, 60, 300, 86_400].map((s) => [`${s}`, s ? clockTerms(s) : "No limit"]);

/** @type {import("../router.js").Route} */
export async function newTablePage({ name }) {
  const game = gameNamed(name);
  if (!game) return deadEnd("No such game", "This server has no game of that name.");
  const isSolitaire = game.seats[1] === 1;
  const seats = seatChooser(game, (await ask("who")).players);
  const options = Object.entries(game.options).map(([key, option]) => optionField(key, option));
  const clock = select(CLOCKS, "0");
  const rated = toggle(false);
  const listed = toggle(false);

  const start = () =>
    createTable({
      game: name,
      seats: seats.read(),
      options: Object.fromEntries(options.map((option) => option.read())),
      clock: Number(clock.value),
      rated: rated.checked,
      private: !listed.checked,
    });
  async function findOpponents() {
    await seek({ game: name, rated: rated.checked, clock: Number(clock.value) });
    if (location.pathname.startsWith("/new/")) go("/");
  }

  const terms = panel(
    "The table",
    !isSolitaire && seats.element,
    field("Clock", clock),
    !isSolitaire &&
      field("Rated", rated, [passwordNeeded(), " It has the usual options, and no hints."]),
    field("Listed", listed, "Anybody on this server can come to it, even without the link."),
  );
  const buttons = el(
    "div",
    { class: "buttons start" },
    submitButton("Start"),
    !isSolitaire && button("Find opponents", findOpponents),
  );
  const fields = options.map((option) => option.element);
  const choices = form(start, terms, fields.length > 0 && panel("Options", fields), buttons);
  const rules = panel("Rules", gameArt(name), el("div", { class: "stack" }, rulesText(game)));
  const columns = el("div", { class: "columns" }, choices, rules);
  return { title: game.title, content: [pageHeading(game.title, game.summary), columns] };
}

/**
 * @param {Wire<"GameInfo">} game
 * @param {Wire<"PlayerInfo">[]} present
 */
function seatChooser({ name, seats: [least, most] }, present) {
  const onOffer = present.filter((player) => player.offers.includes(name)).map((it) => it.name);
  /** @type {Choice[]} */
  const choices = [...new Set([...LEVELS, ...onOffer])].map((player) => [
    player,
    `${player} (${LEVELS.includes(player) ? "the house" : "a bot"})`,
  ]);
  choices.push(["open", "A friend, by link"], ["me", "Me"]);
  const selects = Array.from({ length: most }, (_, n) => select(choices, n ? chosenLevel() : "me"));
  const fields = el("div", { class: "stack" });
  let count = least;

  /** @param {string | number} seats */
  function resize(seats) {
    count = Number(seats);
    fill(
      fields,
      selects.slice(0, count).map((each, seat) => field(`Seat ${seat + 1}`, each)),
    );
  }

  resize(least);
  /** @type {Choice[]} */
  const counts = selects.slice(least - 1).map((_, n) => [`${least + n}`, `${least + n}`]);
  const chooser =
    counts.length > 5
      ? field("Players", select(counts, `${least}`, resize))
      : segments("Players", counts, `${least}`, resize);
  const read = () => selects.slice(0, count).map((each) => each.value);
  return { element: [least < most && chooser, fields], read };
}

/**
 * @param {string} name
 * @param {Wire<"OptionInfo">} option
 * @returns {{element: HTMLElement, read: () => [string, unknown]}}
 */
function optionField(name, { default: usual, help, choices, meanings, least, most, step }) {
  /**
   * @param {HTMLElement} control
   * @param {() => unknown} value
   * @returns {ReturnType<typeof optionField>}
   */
  const made = (control, value) => ({
    element: field(labelOf(name), control, help),
    read: () => [name, value()],
  });
  if (typeof usual === "boolean") {
    const input = toggle(usual);
    return made(input, () => input.checked);
  }
  if (choices) {
    /** @type {Choice[]} */
    const labelled = choices.map((it, n) => [it, meanings?.[n] ? `${it}: ${meanings[n]}` : it]);
    const list = select(labelled, String(usual));
    return made(list, () => list.value);
  }
  const isNumber = typeof usual === "number";
  const limits = isNumber && { type: "number", min: least, max: most, step, required: true };
  const input = el("input", { value: usual, ...limits });
  return made(input, () => (isNumber ? input.valueAsNumber : input.value));
}

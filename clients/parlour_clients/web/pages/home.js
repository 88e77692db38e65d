// `/`: the player's unfinished games, a card for each game, and what others are doing.

import { ask } from "../connection.js";
import { button, link } from "../controls.js";
import { el, fill } from "../dom.js";
import { icon } from "../icons.js";
import { badge, pageHeading, panel, row, rows } from "../layout.js";
import { chosenLevel, levelChooser } from "../levels.js";
import { poll } from "../polling.js";
import { unusualOptions } from "../rules.js";
import { createTable, joinTable } from "../seating.js";
import { fillSeek, ownSeeks, seek, seekChanges, unseek } from "../seeks.js";
import { gameNamed, session, titleOf } from "../session.js";
import { tableWithId } from "../table/state.js";
import { clockTerms, counted, dotted, figure, listed } from "../wording.js";
import { gameArt } from "./game-art.js";

const MOST_ROWS = 6;
// They stand above the games, which must stay in sight.
const MOST_OWN_ROWS = 3;

/** @type {import("../router.js").Route} */
export async function homePage({ signal }) {
  const own = el("div", { class: "columns" });
  const others = el("div", { class: "columns" });
  const cards = session.games.map((game) => gameCard(game, () => others.scrollIntoView()));
  const games = el(
    "ul",
    { class: "games" },
    cards.map((card) => card.element),
  );
  const lookAgain = await poll(signal, look, ({ mine, tables, seeks, sought }) => {
    const waiting = tables.filter((table) => table.state === "waiting");
    for (const card of cards) card.countWaiting([...seeks, ...waiting]);
    const playing = tables.filter((table) => table.state === "playing").map(watchRow);
    fill(
      own,
      list("Your games", [...sought.map(ownSeekRow), ...mine.map(ownTableRow)], MOST_OWN_ROWS),
    );
    const open = [...seeks.map(seekRow), ...waiting.map(openTableRow)];
    fill(others, list("Waiting for a player", open), list("Games in progress", playing));
  });
  seekChanges.add(async () => {
    await lookAgain();
    own.scrollIntoView({ block: "nearest" });
  }, signal);
  const heading = pageHeading(
    "What shall we play?",
    "Take on the house, our computer players, or send a friend a link.",
    levelChooser(),
  );
  return { title: "", content: [heading, own, games, others] };
}

async function look() {
  const [own, waiting, playing, { seeks }] = await Promise.all([
    ask("tables", { mine: true }),
    ask("tables", { state: "waiting" }),
    ask("tables", { state: "playing" }),
    ask("seeks"),
  ]);
  const ids = new Set(own.tables.map(({ table }) => table));
  return {
    mine: own.tables.map((info) => ({ ...info, due: tableWithId(info.table).prompts.size > 0 })),
    tables: [...waiting.tables, ...playing.tables].filter(({ table }) => !ids.has(table)),
    // How long they have waited is not shown, and would have the list drawn again at each look.
    seeks: seeks.filter((it) => it.player !== session.name).map((it) => ({ ...it, waited: 0 })),
    sought: [...ownSeeks.values()],
  };
}

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function list(title, items, most = MOST_ROWS) {
  const rest = items.slice(most);
  const more = el("details", {}, el("summary", {}, `${rest.length} more`), rows(rest));
  return items.length > 0 && panel(title, rows(items.slice(0, most)), rest.length > 0 && more);
}

/**
 * @param {Wire<"GameInfo">} info
 * @param {() => void} showWaiting
 */
function gameCard({ name: game, title, summary, seats: [least, most] }, showWaiting) {
  /** @param {string} other */
  const seats = (other, count = least) => ["me", ...Array(count - 1).fill(other)];
  const play = () => createTable({ game, seats: seats(chosenLevel()) });
  const invite = () =>
    createTable({ game, seats: seats("open", Math.max(2, least)), private: true });
  const find = () => seek({ game });
  /** @param {string} label */
  const named = (label) => ({ "aria-label": label, title: label });
  const players = most === 1 ? "Solitaire" : `${least}${least < most ? `–${most}` : ""} players`;
  const note = el("small");
  /** @param {{game: string}[]} all */
  function countWaiting(all) {
    const count = all.filter((each) => each.game === game).length;
    const sign = { class: "badge good", onclick: showWaiting };
    fill(note, count ? el("button", sign, `${count} waiting`) : players);
  }
  const element = el(
    "li",
    { class: "game-card" },
    gameArt(game),
    el("div", {}, el("h2", {}, title, note), el("p", {}, summary)),
    el(
      "div",
      { class: "buttons" },
      button("Play", play, "primary", { "aria-label": `Play ${title}` }),
      most > 1 && button("Invite", invite, "", named(`Invite a friend to ${title}`)),
      most > 1 && button("Find", find, "", named(`Find an opponent for ${title}`)),
      link(icon("options"), `/new/${game}`, "square", named(`Options and rules of ${title}`)),
    ),
  );
  return { element, countWaiting };
}

/** @param {(string | null)[]} players */
const namesOf = (players) => listed(players.filter((name) => name !== null));

/** @param {Wire<"TableInfo"> & {due: boolean}} info */
function ownTableRow({ table, game, players, state, due }) {
  const others = namesOf(players.filter((name) => name !== session.name));
  const detail = state === "waiting" ? "Waiting for players" : others && `With ${others}`;
  const title = [titleOf(game), " ", due && badge("Your turn", "good")];
  return row(gameArt(game), title, detail, link("Return", `/t/${table}`));
}

/** @param {import("../seeks.js").Seek} terms */
function ownSeekRow({ game }) {
  const controls = [
    button("Play the house", () => fillSeek(game)),
    button("Stop", () => unseek(game)),
  ];
  const spinner = el("span", { class: "spinner" });
  return row(spinner, titleOf(game), "Looking for opponents. Play on while you wait.", controls);
}

/** @param {Wire<"SeekInfo">} info */
function seekRow({ player, game, rated, clock, rating }) {
  const who = rating === null ? player : `${player} (${figure(rating, 0)})`;
  const accept = button("Join", () => seek({ game, rated, clock }));
  return row(
    gameArt(game),
    titleOf(game),
    dotted(who, rated && "rated", clockTerms(clock)),
    accept,
  );
}

/** @param {Wire<"TableInfo">} info */
function openTableRow({ table, game, players, options, clock, commit }) {
  const free = counted(players.filter((name) => name === null).length, "open seat");
  const terms = [
    !commit && "fixed deals",
    clockTerms(clock),
    ...unusualOptions(gameNamed(game), options),
  ];
  const join = button("Join", () => joinTable(table));
  return row(gameArt(game), titleOf(game), dotted(namesOf(players), free, ...terms), join);
}

/** @param {Wire<"TableInfo">} info */
function watchRow({ table, game, players }) {
  return row(gameArt(game), titleOf(game), namesOf(players), link("Watch", `/t/${table}`));
}

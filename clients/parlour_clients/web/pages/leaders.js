// `/leaders/GAME`: the best rated people at a game, or with `?bots` its ladder.

import { ask } from "../connection.js";
import { button, link } from "../controls.js";
import { el, fill } from "../dom.js";
import { badge, bar, empty, figures, pageHeading, panel, playerLink } from "../layout.js";
import { session } from "../session.js";
import { counted, dotted, listed } from "../wording.js";

/** @type {import("../router.js").Route} */
export async function leadersPage({ name, query }) {
  const bots = query.has("bots");
  // Bots are compared at solitaires too, and people are not.
  const games = session.games.filter(({ seats }) => bots || seats[1] > 1);
  const game = (games.find((each) => each.name === name) ?? games[0]).name;
  const first = await ask("leaderboard", { game, bots });
  const standings = [...first.players];
  const board = el("div", { class: "leaders" });
  const further = button("Show more", showMore, "", { hidden: !first.more });

  function draw() {
    const { own } = first;
    const isBelow = own && !standings.some((line) => line.name === own.name);
    fill(
      board,
      standings.length
        ? standingsTable([...standings, ...(isBelow ? [own] : [])])
        : nobody(game, bots),
    );
  }
  async function showMore() {
    const { players, more } = await ask("leaderboard", { game, bots, start: standings.length });
    standings.push(...players);
    further.hidden = !more;
    draw();
  }

  draw();
  const suffix = bots ? "?bots" : "";
  const heading = pageHeading(
    "Leaders",
    "A lead of 400 points is odds of ten to one.",
    tabs("Kind of player", [
      tab("People", `/leaders/${game}`, !bots),
      tab("Bots' ladder", `/leaders/${game}?bots`, bots),
    ]),
  );
  const gameTabs = games.map((it) =>
    tab(it.title, `/leaders/${it.name}${suffix}`, it.name === game),
  );
  const house = Object.entries(first.house).map(([level, rating]) => `${level} ${rating}`);
  const note = house.length > 0 && el("small", {}, `The house's ratings are ${listed(house)}.`);
  const table = panel(bots ? "The ladder" : "Ratings", board, further, note);
  return { title: "Leaders", content: [heading, tabs("Game", gameTabs), table] };
}

/**
 * @param {string} label
 * @param {HTMLElement[]} links
 */
const tabs = (label, links) => el("nav", { class: "segments", "aria-label": label }, links);

/**
 * @param {string} label
 * @param {string} href
 * @param {boolean} current
 */
const tab = (label, href, current) =>
  el("a", { href, "aria-current": current ? "page" : null }, label);

/**
 * @param {string} game
 * @param {boolean} bots
 */
function nobody(game, bots) {
  if (!bots) return empty("Nobody has a rating yet.", link("Play a rated game", `/new/${game}`));
  return empty("No bot has climbed it yet.", el("code", {}, "parlour bot mybot.py --ladder"));
}

/** @param {Wire<"Standing">[]} standings */
function standingsTable(standings) {
  const least = Math.min(...standings.map(({ low }) => low));
  const span = Math.max(...standings.map(({ high }) => high)) - least || 1;
  const lines = standings.map((line) => [
    who(line),
    bar((line.low - least) / span, (line.high - least) / span),
    [
      el("strong", {}, line.rating),
      el("small", {}, line.low < line.high ? `${line.low}–${line.high}` : "fixed"),
    ],
  ]);
  return figures(["Player", "95% range", "Rating"], lines);
}

/** @param {Wire<"Standing">} standing */
function who({ place, name, version, games, provisional }) {
  const note = el(
    "small",
    {},
    dotted(version, counted(games, "game"), provisional && "provisional"),
  );
  const words = el("div", {}, playerLink(name), " ", name === session.name && badge("You"), note);
  return el("div", { class: "standing" }, el("span", { class: "place" }, place), words);
}

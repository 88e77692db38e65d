// `/players/NAME`: a player's statistics, ratings and record against each opponent.

import { ask } from "../connection.js";
import { el, svg } from "../dom.js";
import { empty, figures, pageHeading, panel, playerLink } from "../layout.js";
import { session, titleOf } from "../session.js";
import { counted, dotted, figure, labelOf } from "../wording.js";

/** @type {import("../router.js").Route} */
export async function playerPage(visit) {
  const name = visit.name || session.name;
  const { stats, ratings, opponents } = await ask("stats", { name });
  const panels = Object.entries(stats)
    .filter(([game, { played }]) => played || ratings?.[game])
    .map(([game, totals]) =>
      panel(
        titleOf(game),
        ratings?.[game] && ratingSummary(ratings[game]),
        tiles(totals),
        Object.entries(totals).map(([key, value]) => breakdown(key, value)),
        opponents?.[game]?.length ? opponentsTable(opponents[game]) : null,
      ),
    );
  const body = panels.length
    ? el("div", { class: "columns" }, panels)
    : el("div", { class: "panel" }, empty("No finished game has been counted yet."));
  return { title: name, content: [pageHeading(name, "Statistics and ratings."), body] };
}

/** @param {unknown} value */
const shown = (value) => (typeof value === "number" ? figure(value, 1) : "–");

/** @param {Record<string, unknown>} totals */
function tiles(totals) {
  const items = Object.entries(totals)
    .filter(([, value]) => typeof value === "number")
    .map(([key, value]) => el("div", {}, el("dt", {}, labelOf(key)), el("dd", {}, shown(value))));
  return el("dl", { class: "tiles" }, items);
}

/**
 * A table for figures that come in groups, as chess guess's do for each variant.
 * @param {string} key
 * @param {unknown} value
 */
function breakdown(key, value) {
  const groups = Object.entries(value instanceof Object ? value : {});
  if (!(groups[0]?.[1] instanceof Object)) return null;
  const lines = groups.map(([name, group]) => [labelOf(name), ...Object.values(group).map(shown)]);
  return figures([key, ...Object.keys(groups[0][1])].map(labelOf), lines);
}

/** @param {Wire<"PlayerRating">} rating */
function ratingSummary({ rating, low, high, games, provisional, course }) {
  const least = Math.min(...course);
  const span = Math.max(...course) - least || 1;
  const points = course.map((it, n) => [
    (200 * n) / (course.length - 1 || 1),
    50 - (50 * (it - least)) / span,
  ]);
  const label = `From ${course[0]} to ${rating} in the last ${counted(course.length - 1, "game")}`;
  const frame = { viewBox: "-4 -4 208 58", role: "img", "aria-label": label };
  const note = dotted(`${low}–${high}`, counted(games, "rated game"), provisional && "provisional");
  return el(
    "div",
    { class: "rating" },
    el("div", {}, el("strong", {}, rating), el("small", {}, note)),
    svg("svg", frame, svg("polyline", { points: points.join(" ") })),
  );
}

/** @param {Wire<"RecordAgainst">[]} records */
function opponentsTable(records) {
  const lines = records.map(({ name, won, drawn, lost }) => [playerLink(name), won, drawn, lost]);
  return figures(["Against", "Ahead", "Level", "Behind"], lines);
}

// How a game ended, and what the player can do next.

import { ask } from "../connection.js";
import { button, iconButton, link } from "../controls.js";
import { el } from "../dom.js";
import { icon } from "../icons.js";
import { avatar, badge, row, rows } from "../layout.js";
import { go } from "../router.js";
import { counted, dotted, figure, listed, signed } from "../wording.js";

/** @import { Table } from "./state.js" */

/**
 * @param {Wire<"push.result">} result
 * @param {Table} table
 */
export function verdict({ reason, players, winners, resigned }, table) {
  const seat = table.ownSeats.size > 1 ? null : table.seat;
  if (reason === "abandoned") return "Abandoned";
  if (seat !== null && resigned.includes(seat)) return "You resigned";
  if (seat !== null && winners.includes(seat)) return winners.length > 1 ? "You tie" : "You win!";
  if (!winners.length) return players.length > 1 ? "Nobody wins" : "Not this time";
  const names = winners.map((winner) => table.nameOf(winner));
  return `${listed(names)} ${names.length > 1 ? "win" : "wins"}`;
}

/**
 * @param {Table} table
 * @param {Wire<"push.result">} result
 * @param {() => void} close
 */
export function resultCard(table, result, close) {
  const { id, seat, rematch } = table;
  const { players, scores, winners, resigned, series } = result;
  const began = !players.includes(null);
  const lines = players.map((name, at) =>
    row(
      avatar(name),
      el("bdi", {}, table.nameOf(at)),
      dotted(
        ratingNews(result.ratings?.[at]),
        series && `${counted(series.wins[at], "win")} so far`,
      ),
      winners.includes(at) && badge("Won", "good"),
      resigned.includes(at) && badge("Resigned"),
      el("span", { class: "final-score" }, figure(scores[at])),
    ),
  );
  const again = async () => go(`/t/${(await ask("again", { table: id })).table}`);
  const won = seat !== null && winners.includes(seat);
  // The server keeps a fixed table's seed, and so its record, from all but its creator.
  const looksBack = began && result.seed !== null;
  return el(
    "section",
    { class: "panel result-card", "aria-label": "Result", tabindex: -1 },
    iconButton("close", "See the table", close),
    won && icon("cup"),
    el("h2", {}, verdict(result, table)),
    began ? rows(lines) : el("p", {}, "This table closed before its game began."),
    rematch && el("p", {}, el("bdi", {}, rematch.player), " wants to play again."),
    el(
      "div",
      { class: "buttons" },
      seat !== null && began ? button("Play again", again, "primary") : link("Games", "/"),
      looksBack && seat !== null && link("Review", `/replay/${id}?review`),
      looksBack && seat === null && link("Replay", `/replay/${id}`, "primary"),
    ),
  );
}

/** @param {Wire<"RatingChange"> | null | undefined} change */
function ratingNews(change) {
  return change && `Rating ${change.after} (${signed(change.after - change.before)})`;
}

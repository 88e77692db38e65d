// `/history`: the player's finished games, each a way into its replay.

import { ask } from "../connection.js";
import { button, link } from "../controls.js";
import { el } from "../dom.js";
import { icon } from "../icons.js";
import { badge, empty, pageHeading, row, rows } from "../layout.js";
import { titleOf } from "../session.js";
import { dated, dotted, figure } from "../wording.js";
import { gameArt } from "./game-art.js";

/** @type {import("../router.js").Route} */
export async function historyPage() {
  const list = rows();
  const older = button("Older games", load);
  /** @type {string | undefined} */
  let after;

  async function load() {
    const { games, more } = await ask("history", { after });
    list.append(...games.map(pastGameRow));
    after = games.at(-1)?.table;
    older.hidden = !more;
  }

  await load();
  const heading = pageHeading(
    "History",
    "Step through any of your games, and have the expert review it.",
    link([icon("file"), "Open a record file"], "/replay"),
  );
  const games = after ? [list, older] : empty("When you finish a game, it will be here.");
  return { title: "History", content: [heading, el("div", { class: "panel" }, games)] };
}

/** @param {Wire<"PastGame">} past */
function pastGameRow(past) {
  const { table, game, ended, players, scores, assisted, fixed } = past;
  const began = !players.includes(null);
  const standings =
    began && players.map((name, at) => `${name}\u00a0${figure(scores[at])}`).join(", ");
  const when = dotted(dated(ended), assisted && "with hints", fixed && "fixed deals");
  const label = `Replay ${titleOf(game)} of ${dated(ended)}`;
  return row(
    gameArt(game),
    [titleOf(game), " ", outcomeBadge(past)],
    [standings && el("div", {}, standings), when],
    began && link(icon("next"), `/replay/${table}`, "plain whole-row", { "aria-label": label }),
  );
}

/** @param {Wire<"PastGame">} past */
function outcomeBadge({ reason, mine, winners, resigned }) {
  if (reason === "abandoned") return badge("Abandoned");
  if (!mine.length) return null;
  if (mine.some((seat) => winners.includes(seat))) return badge("Won", "good");
  return badge(mine.some((seat) => resigned.includes(seat)) ? "Resigned" : "Lost");
}

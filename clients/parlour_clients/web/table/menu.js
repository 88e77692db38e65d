// The things that a player does at a table now and then.

import { ask } from "../connection.js";
import { button, confirmThen, openDialog } from "../controls.js";
import { el } from "../dom.js";
import { preferences } from "../pages/account.js";
import { openRules } from "../rules.js";
import { shareBox } from "../sharing.js";

/** @import { Table } from "./state.js" */

/**
 * @param {Table} table
 * @param {Wire<"GameInfo">} game
 * @param {string} terms
 * @param {boolean} hasCompany
 */
export function openMenu(table, game, terms, hasCompany) {
  const { isPlaying } = table;
  const share = () => openDialog("Let a friend watch", () => shareBox(`/t/${table.id}`));
  openDialog(game.title, (close) => {
    const items = el(
      "div",
      { class: "buttons", onclick: close },
      button("Rules", () => openRules(game)),
      button("Share", share),
      isPlaying && hasCompany && button("Call a stand-in", () => offerStandIn(table.id)),
      isPlaying && button("Resign", () => confirmResigning(table), "danger"),
    );
    return [terms && el("small", {}, terms), items, preferences()];
  });
}

/** @param {Table} table */
function confirmResigning({ id, seat }) {
  const resign = () => ask("resign", { table: id, seat });
  confirmThen("Resign this game?", "It counts as a loss, and cannot be undone.", "Resign", resign);
}

/** @param {string} table */
export function offerStandIn(table) {
  const effect = "The house plays for whoever has gone, until they return. The game is not rated.";
  confirmThen("Call a stand-in?", effect, "Call", () => ask("standin", { table }), "primary");
}

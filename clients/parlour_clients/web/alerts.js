// News from elsewhere than the page that is open: invitations, messages and opponents found.

import { onPush } from "./connection.js";
import { openConversation, takeMessage } from "./messages.js";
import { notify } from "./notices.js";
import { go } from "./router.js";
import { joinTable } from "./seating.js";
import { fillSeek } from "./seeks.js";
import { titleOf } from "./session.js";
import { tableWithId } from "./table/state.js";
import { clockTerms, dotted } from "./wording.js";

/** @param {string} table */
const isAt = (table) => location.pathname.toLowerCase() === `/t/${table}`;

export function raiseAlerts() {
  onPush("notice", ({ text }) => notify(text));
  onPush("invited", ({ player, game, table, clock, fixed }) => {
    const text = dotted(
      `${player} invites you to ${titleOf(game)}`,
      fixed && "fixed deals",
      clockTerms(clock),
    );
    notify(text, { label: "Join", run: () => joinTable(table) });
  });
  onPush("rematch", ({ player, game, table, previous }) => {
    const text = `${player} wants to play ${titleOf(game)} again.`;
    if (!isAt(previous)) notify(text, { label: "See", href: `/t/${table}` });
  });
  onPush("house_offer", ({ game }) => {
    const text = `Still looking for a game of ${titleOf(game)}.`;
    notify(text, { label: "Play the house", run: () => fillSeek(game) });
  });
  onPush("seated", ({ sought, game, table }) => {
    if (!sought || isAt(table)) return;
    // Nobody should be pulled away from a game, or from a replay.
    if (!document.body.classList.contains("fills-screen")) return go(`/t/${table}`);
    notify(`Your game of ${titleOf(game)} is ready.`, { label: "Go", href: `/t/${table}` });
  });
  onPush("told", ({ player, text, table }) => {
    if (table || takeMessage(player, text)) return;
    notify(`${player}: ${text}`, { label: "Reply", run: () => openConversation(player) });
  });
  onPush("event", ({ kind, table }) => {
    const { seated } = tableWithId(table);
    // A table that was full as soon as it was made is no news to its maker.
    if (kind !== "start" || !seated?.players.includes(null) || isAt(table)) return;
    notify(`Your game of ${titleOf(seated.game)} has begun.`, { label: "Go", href: `/t/${table}` });
  });
}

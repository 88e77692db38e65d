// What the general table makes of events: each seat's last move, and the game's announcements.

import { wordsOf } from "../felt/controls.js";
import { isCard } from "../pieces/cards.js";
import { fieldsOf } from "./fields.js";

/**
 * @typedef {{lastMoves: Record<number, string>, news: string[]}} Notes
 * @typedef {import("../felt/table.js").Picture<Record<string, any>, Notes>} Picture
 * @typedef {{kind: string, seat: number, action?: string | null, text?: string}} Event
 * @typedef {import("../index.js").Seam["info"]["traits"]} Traits
 */

const MILLISECONDS_A_LETTER = 22;
const LONGEST_READ = 5000;

/**
 * @param {Picture} picture
 * @param {Event} event
 * @param {Event[]} events All that came with it.
 * @param {Traits} traits
 */
export function* follow(picture, event, events, traits) {
  const { notes } = picture;
  const announcements = events.filter((each) => each.kind === "announced");
  if (event.kind.startsWith("moved") && event.action) {
    notes.lastMoves = { ...notes.lastMoves, [event.seat]: event.action };
    if (completeTrick(picture, event.seat, event.action, traits)) yield 400;
  } else if (event === announcements[0]) {
    notes.news = announcements.map(({ text = "" }) =>
      text.replace(/<seat (\d+)>/g, (_, seat) => picture.players[seat] ?? ""),
    );
    yield Math.min(500 + MILLISECONDS_A_LETTER * notes.news.join("").length, LONGEST_READ);
    notes.news = [];
  }
}

/**
 * The card that ends a trick is in no view, so this puts it into the picture. Says whether it did.
 * @param {Picture} picture
 * @param {number} seat
 * @param {string} action
 * @param {Traits} traits
 */
function completeTrick({ view, openViews, players }, seat, action, traits) {
  const cardFields = fieldsOf(view, traits).filter((field) => field.traits.includes("pack"));
  const trick = cardFields.find((field) => field.traits.includes("seat"))?.value;
  const played = wordsOf(action).find(isCard);
  if (!(played && trick) || Object.keys(trick).length !== players.length - 1) return false;
  trick[seat] = played;
  for (const { name } of cardFields.filter((field) => field.traits.includes("per_seat"))) {
    for (const { [name]: hands } of [view, ...(openViews ?? [])]) {
      if (Array.isArray(hands[seat])) hands[seat] = hands[seat].filter((code) => code !== played);
    }
  }
  return true;
}

// A table before its game: who is there, and the ways to fill the other seats.

import { ask } from "../connection.js";
import { button, field, form, submitButton } from "../controls.js";
import { el, fill } from "../dom.js";
import { avatar, badge, row, rows } from "../layout.js";
import { chosenLevel } from "../levels.js";
import { notify } from "../notices.js";
import { nameInput, passwordNeeded } from "../pages/account.js";
import { go } from "../router.js";
import { takeSeat } from "../seating.js";
import { isGuest, logIn, session } from "../session.js";
import { shareBox } from "../sharing.js";

/** @import { Table } from "./state.js" */

/**
 * @param {Table} table
 * @param {string} terms
 * @param {boolean} isRated
 */
export function waitingRoom(table, terms, isRated) {
  const heading = el("h2");
  const sharing = el("div", { class: "stack" }, shareBox(`/t/${table.id}`));
  const seats = el("div");
  const actions = el("div", { class: "stack" });
  const parts = [heading, terms && el("small", {}, terms), sharing, seats, actions];
  const element = el("section", { class: "panel waiting-room", "aria-label": "Seats" }, parts);
  /** @type {boolean | undefined} */
  let wasSeated;

  function update() {
    const players = table.frame?.players ?? [];
    const isSeated = table.seat !== null;
    const host = players.find(Boolean);
    const invitation = host ? [el("bdi", {}, host), " has a seat for you"] : "There is a seat free";
    fill(heading, isSeated ? "Send this link to a friend" : invitation);
    sharing.hidden = !isSeated;
    fill(seats, rows(players.map((name, seat) => seatRow(table, name, seat))));
    // Somebody may be typing in one of these.
    if (isSeated !== wasSeated)
      fill(actions, isSeated ? hostActions(table) : joinForm(table, isRated));
    wasSeated = isSeated;
  }

  return { element, update };
}

/**
 * @param {Table} table
 * @param {string | null} name
 * @param {number} seat
 */
function seatRow(table, name, seat) {
  const player = chosenLevel();
  const seatHouse = () => ask("invite", { table: table.id, player, seat });
  return row(
    avatar(name),
    name ? el("bdi", {}, name) : el("em", {}, "Open seat"),
    null,
    seat === table.seat && badge("You"),
    !name && table.seated?.creator === session.name && button(`Seat ${player}`, seatHouse),
  );
}

/**
 * @param {Table} table
 * @param {boolean} isRated
 */
function joinForm(table, isRated) {
  const name = nameInput("");
  async function join() {
    if (name.value.trim()) await logIn({ name: name.value.trim() });
    await takeSeat(table.id);
  }
  return form(
    join,
    isRated ? el("p", {}, passwordNeeded()) : isGuest() && field("Your name, if you like", name),
    submitButton("Take a seat"),
  );
}

/** @param {Table} table */
function hostActions(table) {
  const { id, seated } = table;
  const name = nameInput("");
  name.placeholder = "Or invite by name";
  name.ariaLabel = "Invite by name";
  name.autocomplete = "off";
  name.required = true;
  async function invite() {
    await ask("invitation", { table: id, player: name.value.trim() });
    notify(`${name.value.trim()} is invited.`);
    name.value = "";
  }
  async function leave() {
    await ask("leave", { table: id });
    table.forgetSeats();
    table.frame = undefined;
    // It is refused if somebody else still waits there, and the table is then theirs.
    if (seated?.creator === session.name) await ask("abandon", { table: id }).catch(() => {});
    go("/", true);
  }
  return [
    form(invite, el("div", { class: "inline" }, name, submitButton("Invite", ""))),
    button("Leave the table", leave, "plain"),
  ];
}

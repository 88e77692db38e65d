// `/me`: the player's name and password, and how they like things shown.

import { connect, onOnline } from "../connection.js";
import {
  button,
  confirmThen,
  field,
  form,
  link,
  segments,
  submitButton,
  toggle,
} from "../controls.js";
import { el } from "../dom.js";
import { pageHeading, panel } from "../layout.js";
import { notify } from "../notices.js";
import { go } from "../router.js";
import { changeSettings, isGuest, logIn, session } from "../session.js";
import { recall, remember } from "../storage.js";
import { chooseTheme } from "../theme.js";

/** @import { Choice } from "../controls.js" */

const RETURN_ADDRESS = /^\/(t|new)\/[\w-]+$/;
/** @type {Choice[]} */
const THEMES = [
  ["", "Auto"],
  ["light", "Light"],
  ["dark", "Dark"],
];
/** @type {Choice[]} Milliseconds between the others' moves. */
const PACES = [
  ["1000", "Slow"],
  ["400", "Usual"],
  ["0", "Fast"],
];

/** @type {import("../router.js").Route} */
export function accountPage({ query, signal }) {
  const name = nameInput(isGuest() ? "" : session.name);
  name.required = true;
  const password = el("input", { type: "password", autocomplete: "current-password" });

  async function save() {
    await logIn({ name: name.value.trim(), password: password.value || null });
    const kept = password.value ? "" : " With a password, the name stays yours on any device.";
    notify(`You are ${session.name}.${kept}`);
    // It may be another player now, with other seats and settings.
    onOnline(() => go(RETURN_ADDRESS.exec(query.get("then") ?? "")?.[0] ?? "/me", true), signal);
    connect();
  }

  const identity = form(
    save,
    el(
      "p",
      {},
      "Take a new name, and your games come with you. Or sign in to a name that you have.",
    ),
    field("Name", name, "Letters, digits, _ and -"),
    field("Password", password, "Optional. It keeps the name, and lets you play rated games."),
    el("div", { class: "buttons" }, submitButton("Continue"), !isGuest() && signOutButton()),
  );
  const heading = pageHeading(
    isGuest() ? "You are a guest" : session.name,
    isGuest() && `Others see you as ${session.name}. This browser remembers your games.`,
    link("Your statistics", `/players/${encodeURIComponent(session.name)}`),
  );
  const panels = [panel("Your name", identity), panel("Preferences", preferences())];
  return { title: "You", content: [heading, el("div", { class: "columns" }, panels)] };
}

/** @param {string} value */
export function nameInput(value) {
  const typing = { autocomplete: "username", autocapitalize: "off", spellcheck: "false" };
  return el("input", { value, ...typing });
}

/** A sentence with a link to this page, which then leads back. */
export function passwordNeeded() {
  const href = `/me?then=${location.pathname}`;
  return ["A rated game needs ", el("a", { href }, "a name and a password"), "."];
}

function signOutButton() {
  const warning = "Only a password can bring you back to this name and its games.";
  function signOut() {
    remember("token", "");
    location.assign("/");
  }
  return button("Sign out", () => confirmThen("Sign out?", warning, "Sign out", signOut));
}

export function preferences() {
  const { speed, forced } = session.settings;
  return [
    segments("Theme", THEMES, recall("theme"), chooseTheme),
    segments("Pace", PACES, `${speed}`, (ms) => changeSettings({ speed: Number(ms) })),
    field(
      "Play forced moves",
      toggle(Boolean(forced), (on) => changeSettings({ forced: on })),
      "When only one move is legal, it is made for you.",
    ),
  ];
}

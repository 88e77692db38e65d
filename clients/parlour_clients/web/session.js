// Who the player is, and what the server has: learned afresh by each connection.

import { ask, Refusal } from "./connection.js";
import { notify } from "./notices.js";
import { recall, remember } from "./storage.js";

export const session = {
  name: "",
  settings: /** @type {Wire<"Settings">} */ ({}),
  games: /** @type {Wire<"GameInfo">[]} */ ([]),
  limits: /** @type {Record<string, number>} */ ({}),
};

export const isGuest = () => session.name.startsWith("guest-");

/** @param {string} name At a table, an older version of a game has a name like `liars@1`. */
export const gameNamed = (name) => session.games.find((game) => game.name === name.split("@")[0]);

/** @param {string} name */
export const titleOf = (name) => gameNamed(name)?.title ?? name;

/** The server answers a later request only when it has resumed all of the player's seats. */
export async function beginSession() {
  await Promise.all([ask("frames"), returnOrBeGuest()]);
  const replies = await Promise.all([ask("games"), ask("settings"), ask("info")]);
  const [{ games }, { settings }, { limits }] = replies;
  Object.assign(session, { games, settings, limits });
}

async function returnOrBeGuest() {
  try {
    await logIn({ token: recall("token") || null });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "bad_credentials")) throw error;
    await logIn({});
    notify("The server no longer knows this browser, so you are a new guest.", {
      label: "Sign in",
      href: "/me",
    });
  }
}

/** @param {Omit<Wire<"request.login">, "type">} fields */
export async function logIn(fields) {
  const { name, token } = await ask("login", fields);
  remember("token", token);
  session.name = name;
}

/** @param {Wire<"Settings">} set */
export async function changeSettings(set) {
  session.settings = (await ask("settings", { set })).settings;
}

// The box in which a game draws itself, at a table or in a replay.

import { Refusal } from "../connection.js";
import { el } from "../dom.js";
import { loadGame } from "../games/index.js";
import { gameNamed } from "../session.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const mayAnimate = () => !reducedMotion.matches && !document.hidden;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} name The game's.
 * @param {(action: string) => void} act
 * @param {AbortSignal} signal
 */
export async function layFelt(name, act, signal) {
  const info = gameNamed(name);
  if (!info) throw new Refusal("unknown_game", `This server no longer has the game ${name}.`);
  const game = await loadGame(info.name).catch(() => {
    throw new Refusal("unavailable", "The game's table did not load. Please reload the page.");
  });
  const element = el("div", { class: "game-box" });
  const drawing = game.createTable(element, { info, act });
  signal.addEventListener("abort", () => drawing.destroy());
  return { element, drawing, info };
}

/** @typedef {Awaited<ReturnType<typeof layFelt>>} Felt */

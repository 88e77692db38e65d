// Runs a game's table. A game says how to draw a picture, and how each event changes one. This
// plays the events as a few pictures in turn, and always ends on the scene's own view.

import { el } from "../../dom.js";
import { Keyboard } from "./keyboard.js";
import { morph } from "./morph.js";
import { withMotion } from "./motion.js";

/** @typedef {import("../index.js").Scene} Scene */

/**
 * A scene, and the game's notes on what has just happened, which no view holds.
 * @template View, Notes
 * @typedef {Omit<Scene, "view" | "openViews"> & {view: View, openViews: View[] | null, notes: Partial<Notes>}} Picture
 */

/**
 * @template View, Notes, Event
 * @typedef {object} Game
 * @property {string} name Its class in the style sheet.
 * @property {(picture: Picture<View, Notes>, picks: string[]) => (Element | null)[]} draw
 *   `picks` is what the player has chosen so far, on the way to a move.
 * @property {(picture: Picture<View, Notes>, event: Event, goal: Picture<View, Notes>) => Iterable<number>} follow
 *   Changes the picture. Whenever that should be seen, it yields the milliseconds to look at it.
 */

/** A picture with a shorter pause than this is only a step in a movement. */
const WORTH_READING = 600;

/**
 * @template View, Notes, Event
 * @param {HTMLElement} root
 * @param {import("../index.js").Seam} seam
 * @param {Game<View, Notes, Event>} game
 * @returns {import("../index.js").Table}
 */
export function runTable(root, { info, act }, game) {
  const layout = el("div", { class: `layout ${game.name}` });
  const felt = el(
    "section",
    { class: "felt tabletop", tabindex: -1, "aria-label": `${info.title} table` },
    layout,
  );
  const keyboard = new Keyboard(felt);
  /** @type {Picture<View, Notes> | undefined} */
  let shown;
  /** @type {string[]} */
  let picks = [];
  let hasMoved = false;
  /** Ends the animation that is under way. */
  let hurry = new AbortController();

  /**
   * @param {Picture<View, Notes>} picture
   * @param {boolean} moving
   */
  function paint(picture, moving) {
    shown = picture;
    felt.classList.toggle("moving", moving);
    const redraw = () =>
      morph(
        layout,
        game.draw(picture, picks).filter((part) => part !== null),
      );
    return keyboard.keepFocus(() => (moving ? withMotion(felt, redraw) : redraw()));
  }

  /** @param {Scene} scene */
  async function show(scene) {
    hurry.abort();
    hurry = new AbortController();
    const mine = hurry;
    const goal = /** @type {Picture<View, Notes>} */ ({ ...scene, notes: {} });
    if (hasMoved || JSON.stringify(goal.view) !== JSON.stringify(shown?.view)) picks = [];
    hasMoved = false;
    const before = scene.isJump ? undefined : shown;
    const draft = structuredClone({ ...(before ?? goal), legal: null, hint: null });

    for (const event of scene.events) {
      for (const pause of game.follow(draft, event, goal)) {
        const isSeen = scene.animate || (scene.lingers && pause >= WORTH_READING);
        if (!(before && isSeen) || mine.signal.aborted) continue;
        await paint(draft, scene.animate);
        await wait(pause, mine.signal);
      }
    }
    if (mine === hurry)
      await paint({ ...goal, notes: draft.notes }, scene.animate && !mine.signal.aborted);
  }

  felt.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.act) {
      hasMoved = true;
      act(button.dataset.act);
    } else if (button?.dataset.picks && shown) {
      picks = JSON.parse(button.dataset.picks);
      void paint(shown, shown.animate);
    } else if (!button) hurry.abort();
  });
  felt.addEventListener("keydown", ({ key }) => key === "Escape" && hurry.abort());
  root.classList.add("table-box");
  root.append(felt);

  return {
    show,
    destroy() {
      hurry.abort();
      felt.remove();
    },
  };
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal Ends the wait early.
 */
function wait(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : milliseconds);
    signal.addEventListener("abort", resolve);
  });
}

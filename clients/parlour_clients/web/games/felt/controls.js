// The buttons with which moves are made. None can send a move that is not in `legal`.

import { el } from "../../dom.js";
import { card, cardName, fan } from "../pieces/cards.js";

/** @typedef {Pick<import("../index.js").Scene, "legal" | "hint" | "isReplay">} Turn */

/**
 * @typedef {object} Control
 * @property {string} key What tells it from its neighbours.
 * @property {string} [class]
 * @property {string} [label] Its name, if its contents do not give one.
 * @property {string | undefined} [act] The move that it makes, if that is legal.
 * @property {string[] | undefined} [picks] Or else, what is picked once it is pressed.
 * @property {boolean | undefined} [pressed]
 * @property {boolean} [hinted] Whether it leads to the hint's move. One that makes it always does.
 * @property {string} [shortcut] A key that presses it.
 * @property {Record<string, number>} [style]
 */

/**
 * With nothing to do it is disabled, but can still be focused and read.
 * @param {Turn} turn
 * @param {Control} control
 * @param {...import("../../dom.js").Child} children
 */
export function button({ legal, hint }, control, ...children) {
  const act = legal?.find((action) => action === control.act);
  const hinted = control.hinted || act === hint;
  return el(
    "button",
    {
      type: "button",
      class: `${control.class ?? "key"}${hinted ? " hinted" : ""}`,
      style: control.style,
      "data-key": control.key,
      "data-act": act,
      "data-picks": control.picks && JSON.stringify(control.picks),
      "aria-label": control.label,
      "aria-description": hinted ? "suggested by the hint" : undefined,
      "aria-disabled": act || control.picks ? undefined : "true",
      "aria-pressed": control.pressed?.toString(),
      "aria-keyshortcuts": control.shortcut,
    },
    ...children,
  );
}

/**
 * Buttons among which the arrow keys move.
 * @param {string} name Its class.
 * @param {string} label
 * @param {Element[]} buttons
 * @param {number} [columns] For a grid.
 */
export function buttonGroup(name, label, buttons, columns = 0) {
  return el(
    "div",
    { class: name, role: "group", "aria-label": label, "data-keys": columns },
    ...buttons,
  );
}

/**
 * The player's own cards. Each plays itself, unless `count` of them must be chosen.
 * @param {Turn} turn
 * @param {string[]} cards
 * @param {object} how
 * @param {(code: string) => import("./motion.js").Travel} how.travel
 * @param {{picks: string[], count: number} | null} how.choosing
 * @param {string[]} [how.fresh] Cards to mark as just received.
 */
export function hand(turn, cards, { travel, choosing, fresh = [] }) {
  const buttons = cards.map((code, index) => {
    const control = {
      key: code,
      style: { "--off-centre": index - (cards.length - 1) / 2 },
      class: fresh.includes(code) ? "held fresh" : "held",
      label: cardName(code) + (fresh.includes(code) ? ", received" : ""),
      hinted: wordsOf(turn.hint).includes(code),
      ...(choosing && turn.legal ? choice(code, choosing) : { act: `play ${code}` }),
    };
    return button(turn, control, card(code, travel(code)));
  });
  const attributes = {
    class: turn.legal ? "hand asked" : "hand",
    "aria-label": turn.isReplay ? "Hand" : "Your hand",
    "data-keys": "0",
  };
  return fan(attributes, buttons);
}

/**
 * The button that sends the picked cards, in whatever order `legal` has them.
 * @param {Turn} turn
 * @param {string[]} picks
 * @param {string} text
 */
export function sendPicks(turn, picks, text) {
  const act = turn.legal?.find((action) =>
    wordsOf(action)
      .slice(1)
      .every((word) => picks.includes(word)),
  );
  return button(turn, { key: "send", class: "key main", act }, text);
}

/** @param {string | null} action */
export function wordsOf(action) {
  return action?.split(" ") ?? [];
}

/**
 * One card too many takes the place of the one picked last.
 * @param {string} code
 * @param {{picks: string[], count: number}} choosing
 */
function choice(code, { picks, count }) {
  const pressed = picks.includes(code);
  return {
    pressed,
    picks: pressed ? picks.filter((each) => each !== code) : [...picks.slice(0, count - 1), code],
  };
}

// Chooses among legal moves word by word, so that sixty bids are two short rows.

import { wordsOf } from "../felt/controls.js";

/**
 * @typedef {object} Choice One press on the way to a move.
 * @property {string} stem The words before its own.
 * @property {string} word
 * @property {string} [act] The move, if the press makes it.
 * @property {string[]} [picks] Or else, the words so far.
 * @property {boolean} hinted
 */

/** With no more choices than this, a move's first two words are picked with one press. */
const MOST_AT_ONCE = 30;

/**
 * @param {import("../felt/controls.js").Turn} turn
 * @param {string[]} picks
 * @returns {Choice[]}
 */
export function choicesAfter({ legal, hint }, picks) {
  const moves = (legal ?? []).map(wordsOf).filter((words) => startsWith(words, picks));
  let length = picks.length + 1;
  /** @param {number} count */
  const starts = (count) => [...new Set(moves.map((words) => words.slice(0, count).join(" ")))];
  while (starts(length).length === 1 && moves.some((words) => words.length > length)) length++;
  if (length === 1 && starts(2).length <= MOST_AT_ONCE) length = 2;
  return starts(length).map((start) => {
    const words = wordsOf(start);
    const goesOn =
      words.length === length &&
      moves.some((move) => move.length > length && startsWith(move, words));
    return {
      stem: words.slice(0, -1).join(" "),
      word: words[words.length - 1],
      ...(goesOn ? { picks: words } : { act: start }),
      hinted: goesOn && startsWith(wordsOf(hint), words),
    };
  });
}

/**
 * @param {string[]} words
 * @param {string[]} start
 */
function startsWith(words, start) {
  return start.every((word, index) => words[index] === word);
}

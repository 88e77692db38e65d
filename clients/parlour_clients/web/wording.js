// Numbers, lists and the protocol's names, as a person would write them.

const LIST = new Intl.ListFormat("en-GB");
/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {string[]} items */
export const listed = (items) => LIST.format(items);

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {number} value
 * @param {number} decimals At most.
 */
export function figure(value, decimals = 2) {
  const rounded = Number(value.toFixed(decimals)) || 0;
  return rounded.toLocaleString("en", { maximumFractionDigits: decimals }).replace("-", "−");
}

/** @param {number} value */
export const signed = (value) => (value >= 0.005 ? "+" : "") + figure(value);

/** @param {string} name Such as `break_hearts`. */
export const labelOf = (name) =>
  (name.charAt(0).toUpperCase() + name.slice(1)).replaceAll("_", " ").replace(/\bious\b/i, "IOUs");

/** @param {string} text An action or a sentence, whose cards get their suits' symbols. */
export const withSuits = (text) =>
  text.replace(/\b(10|[2-9TJQKA])([CDHS])\b/g, (_, rank, suit) => {
    // The selector keeps a phone from drawing the suit as an emoji.
    return `${rank === "T" ? "10" : rank}${SUITS[suit]}\ufe0e`;
  });

/** @param {string} text The narration writes a ten as `T♠`, and the cards show `10`. */
export const withTens = (text) => text.replace(/\bT(?=[♣♦♥♠])/g, "10");

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 86_400) return counted(Math.round(seconds / 86_400), "day");
  if (seconds >= 3600) return counted(Math.round(seconds / 3600), "hour");
  return seconds >= 120 ? counted(Math.round(seconds / 60), "minute") : counted(seconds, "second");
}

/** @param {number | null | undefined} seconds */
export const clockTerms = (seconds) => (seconds ? `${duration(seconds)} a move` : "");

/** @param {number} seconds Since 1970. */
export const dated = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

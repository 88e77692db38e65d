// A game's rules and a table's terms, in words.

import { openDialog } from "./controls.js";
import { el } from "./dom.js";
import { labelOf } from "./wording.js";

/** @param {Wire<"GameInfo">} game Its rules are wrapped for a terminal, and may indent a list. */
export function rulesText(game) {
  const paragraphs = game.rules.split(/\n\s*\n/).flatMap((text) => text.split(/\n {1,3}(?=\S)/));
  return paragraphs.map((text) => {
    const [, term, meaning] = /^\s*(\S+(?: \S+){0,3}) {2,}(.*)/s.exec(text) ?? [];
    return el("p", {}, term ? [el("strong", {}, term), " ", meaning] : text);
  });
}

/** @param {Wire<"GameInfo">} game */
export function openRules(game) {
  const prose = { class: "stack", tabindex: 0, role: "group", "aria-label": "Rules" };
  openDialog(`Rules of ${game.title}`, () => el("div", prose, rulesText(game)));
}

/**
 * @param {Wire<"GameInfo"> | undefined} game
 * @param {Record<string, unknown> | null | undefined} options
 */
export function unusualOptions(game, options) {
  return Object.entries(options ?? {})
    .filter(([name, value]) => value !== game?.options[name]?.default)
    .map(([name, value]) => {
      const setting = typeof value === "boolean" ? (value ? "on" : "off") : value;
      return `${labelOf(name)}: ${setting}`;
    });
}

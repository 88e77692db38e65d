// Line drawings on a grid of 24. They are ornament: whatever holds one must also have a name.

import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  menu: "M4 7h16M4 12h16M4 17h16",
  options: "M4 8h9M19 8h1M4 16h1M11 16h9M16 5a3 3 0 1 0 .01 0M8 13a3 3 0 1 0 .01 0",
  cards: "M9 4h10v14H9zM9 7L4 8.5 7.5 21l8-2.5",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 3 1 4.5 3 5M17 6h3c0 3-1 4.5-3 5M12 15v5M8 20h8",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  person: "M12 4a4 4 0 1 0 .01 0M4 21c1-8 15-8 16 0",
  people: "M9 5a3.5 3.5 0 1 0 .01 0M2 20c1-7 13-7 14 0M16 5c4 1 4 6 0 7M18 15c2 .5 3.5 2 4 5",
  talk: "M4 5h16v11h-9l-4 4v-4H4z",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  search: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5L21 21",
  bar: "M12 3.5a8.5 8.5 0 1 0 .01 0M6 6l12 12",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const drawing = svg("path", { d: PATHS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, drawing);
}

// The house's levels, and the one that this player likes to meet.

import { segments } from "./controls.js";
import { recall, remember } from "./storage.js";
import { labelOf } from "./wording.js";

export const LEVELS = ["beginner", "tyro", "expert"];

export const chosenLevel = () => LEVELS.find((level) => level === recall("level")) ?? "tyro";

export function levelChooser() {
  /** @type {import("./controls.js").Choice[]} */
  const choices = LEVELS.map((level) => [level, labelOf(level)]);
  return segments("Level", choices, chosenLevel(), (it) => remember("level", it));
}

// The controls under a replay: back, play, on, and a slider with a mark at each mistake.

import { iconButton } from "../controls.js";
import { el, fill } from "../dom.js";
import { icon } from "../icons.js";
import { announce } from "../notices.js";
import { withTens } from "../wording.js";

/** @param {import("./stepper.js").Stepper} stepper */
export function slider(stepper) {
  const { length } = stepper.positions;
  const range = el("input", { type: "range", max: length, value: 0, "aria-label": "Move" });
  range.addEventListener("input", () => stepper.goTo(range.valueAsNumber));
  const marks = el("div", { class: "slider-marks" });
  const place = el("strong", { id: "status" });
  const words = el("small");
  const play = iconButton("play", "Play", () => stepper.playOrPause());
  /** @param {number} by */
  const step = (by) => stepper.goTo(stepper.index + by);

  stepper.positionsShown.add((position) => {
    const text = `Move ${position.index} of ${length}`;
    const story = withTens(position.words.join(" "));
    if (text !== place.textContent) announce(story);
    range.valueAsNumber = stepper.index;
    range.ariaValueText = text;
    fill(place, text);
    fill(words, story);
    fill(play, icon(stepper.isPlaying ? "pause" : "play"));
    play.ariaLabel = play.title = stepper.isPlaying ? "Pause" : "Play";
    const mistakes = [...stepper.decisions.values()].filter(
      ({ mistake, seat }) => mistake && seat === stepper.seat,
    );
    fill(
      marks,
      mistakes.map(({ index }) => el("i", { style: { "--at": index / length } })),
    );
  });

  /** @param {KeyboardEvent} event */
  function stepByArrow(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.target instanceof Element && event.target.matches("input, select");
    if (by && !isTaken && !event.altKey && !event.metaKey && !event.defaultPrevented) step(by);
  }
  document.addEventListener("keydown", stepByArrow, { signal: stepper.signal });

  return el(
    "div",
    { class: "strip slider" },
    el("div", { class: "status-line" }, place, words),
    iconButton("back", "Previous move", () => step(-1)),
    play,
    iconButton("next", "Next move", () => step(1)),
    el("div", { class: "slider-track" }, marks, range),
  );
}

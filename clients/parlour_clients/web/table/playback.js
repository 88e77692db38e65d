// Shows a table's steps one after another, at a pace that a person can follow.

import { announce } from "../notices.js";
import { session } from "../session.js";
import { mayAnimate, pause } from "./felt.js";

/** @import { Step, Table } from "./state.js" */

// With this many steps still to show, or this little left on the clock, nothing is drawn out.
const FAR_BEHIND = 10;
const SHORT_OF_TIME_SECONDS = 15;
// Steps from longer before the page was opened are history, and not news.
const NEWS_MS = 5000;

export class Playback {
  /** @type {Step | undefined} What is on the screen. */
  shown;
  /** @type {string | null} The action to mark, while its prompt is open. */
  #hint = null;
  isDrawingEvents = false;
  #running = false;
  #restsUntil = 0;

  /**
   * @param {Table} table
   * @param {import("./felt.js").Felt} felt
   * @param {AbortSignal} signal
   * @param {() => void} onChange Called before and after each step, and when there are no more.
   */
  constructor(table, felt, signal, onChange) {
    this.table = table;
    this.felt = felt;
    this.signal = signal;
    this.onChange = onChange;
  }

  get isCaughtUp() {
    return !this.#running && !this.table.steps.length;
  }

  /** The prompt that the player can see and answer. */
  get prompt() {
    const { prompt } = this.table;
    return prompt === this.shown?.prompt ? prompt : undefined;
  }

  start() {
    const { table } = this;
    table.showAgain();
    if (table.steps[0]?.at < Date.now() - NEWS_MS) table.skipSteps(1);
    table.changes.add(() => this.#run(), this.signal);
    this.#run();
  }

  /** @param {string | null} action */
  mark(action) {
    this.#hint = action;
    this.table.showAgain();
    this.#run();
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.table.steps.length && !this.signal.aborted) {
        const rest = this.#restsUntil - Date.now();
        if (rest > 0 && this.table.steps[0].events.length && !this.#isHurried()) await pause(rest);
        const step = this.signal.aborted ? undefined : this.table.steps.shift();
        if (step) await this.#show(step);
      }
    } finally {
      this.#running = false;
    }
    if (!this.signal.aborted) this.onChange();
  }

  /** @param {Step} step */
  async #show(step) {
    const { frame, events, words } = step;
    const wasOwnMove = this.shown?.prompt && this.shown.prompt !== step.prompt;
    if (step.prompt !== this.shown?.prompt) this.#hint = null;
    this.shown = step;
    // A player who is asked to move may do so at once, and must see the move at once.
    const rests = (events.length || wasOwnMove) && !step.prompt;
    this.#restsUntil = rests ? Date.now() + (session.settings.speed ?? 0) : 0;
    this.isDrawingEvents = events.length > 0;
    this.onChange();
    if (frame.view !== null) {
      await this.felt.drawing.show({
        view: frame.view,
        seat: frame.seat,
        players: frame.players.map((name) => name ?? ""),
        toAct: frame.to_act,
        legal: this.prompt?.legal ?? null,
        events: /** @type {any[]} */ (events),
        hint: this.#hint,
        openViews: null,
        detail: this.table.steps.length ? undefined : this.table.result?.detail,
        animate: mayAnimate() && !this.#isHurried(),
        lingers: Boolean(session.settings.speed) && !this.#isHurried(),
      });
    }
    this.isDrawingEvents = false;
    // The words come last, or they would give away where the wheel will stop.
    for (const text of words) this.table.write({ text });
    announce(words.join(" "));
    if (!this.signal.aborted) this.onChange();
  }

  #isHurried() {
    const { steps, prompt } = this.table;
    const isShort = (prompt?.time ?? Infinity) < SHORT_OF_TIME_SECONDS;
    return document.hidden || steps.length >= FAR_BEHIND || isShort;
  }
}

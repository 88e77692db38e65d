// Moves through a finished game: one position at a time, in a jump, or by itself.

import { Listeners } from "../listeners.js";
import { attempt } from "../notices.js";
import { mayAnimate, pause } from "../table/felt.js";

const PLAY_MS = 900;

export class Stepper {
  index = 0;
  seat = 0;
  openHands = true;
  isPlaying = false;
  /** @type {Map<number, Wire<"Decision">>} The review's, by their index. */
  decisions = new Map();
  /** @type {Listeners<Wire<"Position">>} Told of each position as it is drawn. */
  positionsShown = new Listeners();
  #drawnIndex = -1;
  #isDrawing = false;
  #isStale = false;

  /**
   * @param {import("./positions.js").Positions} positions
   * @param {import("../table/felt.js").Felt} felt
   * @param {AbortSignal} signal
   */
  constructor(positions, felt, signal) {
    this.positions = positions;
    this.felt = felt;
    this.signal = signal;
  }

  /** @param {number} index */
  goTo(index) {
    this.isPlaying = false;
    this.index = Math.max(0, Math.min(index, this.positions.length));
    this.draw();
  }

  playOrPause() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying) this.index = (this.index + 1) % (this.positions.length + 1);
    this.draw();
  }

  /** Positions that are passed while another is being drawn are never drawn. */
  async draw() {
    this.#isStale = true;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    await attempt(() => this.#drawUntilFresh()).finally(() => {
      this.#isDrawing = false;
    });
  }

  async #drawUntilFresh() {
    while (this.#isStale && !this.signal.aborted) {
      this.#isStale = false;
      this.isPlaying &&= this.index < this.positions.length;
      await Promise.all([this.#show(this.index), this.isPlaying && pause(PLAY_MS)]);
      if (this.isPlaying && !this.#isStale) {
        this.index += 1;
        this.#isStale = true;
      }
    }
  }

  /** @param {number} index */
  async #show(index) {
    const position = await this.positions.at(index);
    if (this.signal.aborted) return;
    const isNext = index === this.#drawnIndex + 1;
    const { seat } = this;
    const decision = this.decisions.get(index);
    const isNews = index !== this.#drawnIndex;
    this.#drawnIndex = index;
    this.positionsShown.tell(position);
    await this.felt.drawing.show({
      view: position.views[seat],
      seat,
      players: this.positions.players,
      toAct: position.to_act,
      legal: null,
      events: isNews ? position.events.filter((it) => !it.private || it.seat === seat) : [],
      hint: decision?.mistake && decision.seat === seat ? decision.best : null,
      openViews: this.openHands ? position.views : null,
      isReplay: true,
      isJump: isNews && !isNext,
      animate: isNext && mayAnimate(),
    });
  }
}

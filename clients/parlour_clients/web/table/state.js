// What the server has said of each table, whether or not its page is open.
//
// The house moves at once, and a person needs time to see each move. So there are two presents: the
// server's, in a table's fields, and the screen's, which works through the table's `steps`.

import { onPush } from "../connection.js";
import { Listeners } from "../listeners.js";
import { MOST_LINES } from "../talk.js";
import { withTens } from "../wording.js";

/** @import { Line } from "../talk.js" */
/** @typedef {Wire<"push.event"> & Record<string, any>} TableEvent */
/**
 * @typedef {object} Step A change that the screen has yet to show.
 * @property {Wire<"push.frame">} frame
 * @property {TableEvent[]} events
 * @property {string[]} words
 * @property {Wire<"push.prompt">} [prompt] The one that was open for the frame's seat.
 * @property {number} at When it came.
 */

const MOST_STEPS = 12;

export class Table {
  /** @type {Wire<"push.seated"> | undefined} Only if this connection was told of a seat. */
  seated;
  /** @type {Set<number>} Several, where people share the device. */
  ownSeats = new Set();
  /** @type {Wire<"push.frame"> | undefined} */
  frame;
  /** @type {Wire<"push.result"> | undefined} */
  result;
  /** @type {Wire<"push.rematch"> | undefined} */
  rematch;
  /** @type {Map<number, Wire<"push.prompt"> & {at: number}>} Those that are open, by seat. */
  prompts = new Map();
  /** @type {Set<number>} Seats whose players have gone, and have no stand-in. */
  away = new Set();
  /** @type {Step[]} */
  steps = [];
  /** @type {Line[]} */
  lines = [];
  changes = new Listeners();
  /** @type {Listeners<Line>} */
  newLines = new Listeners();
  /** @type {TableEvent[]} */
  #eventsSinceFrame = [];

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  get seat() {
    return this.frame?.seat ?? null;
  }

  get isWaiting() {
    return this.frame?.view === null && !this.result;
  }

  /** Whether the player has a seat in a game that is under way. */
  get isPlaying() {
    return this.seat !== null && !this.isWaiting && !this.result;
  }

  get prompt() {
    return this.seat === null ? undefined : this.prompts.get(this.seat);
  }

  /** @param {number} seat */
  nameOf(seat) {
    return this.frame?.players[seat] ?? `Seat ${seat + 1}`;
  }

  /** @param {Line} line */
  write(line) {
    if (this.lines.push(line) > MOST_LINES) this.lines.shift();
    this.newLines.tell(line);
  }

  /** @param {number} kept How many of the latest steps are still to be shown. */
  skipSteps(kept) {
    for (const step of this.steps.splice(0, this.steps.length - kept)) {
      for (const text of step.words) this.write({ text });
    }
  }

  /** @param {Wire<"push.seated">} seated */
  takeSeat(seated) {
    this.seated = seated;
    this.ownSeats.add(seated.seat);
  }

  /** @param {TableEvent} event */
  takeEvent(event) {
    const { kind, seat } = event;
    if (kind === "say") return this.write({ speaker: this.nameOf(seat), text: event.text });
    if (kind === "timeout" || kind === "resigned") this.prompts.delete(seat);
    if (kind === "away") this.away.add(seat);
    if (["back", "standin", "resigned", "left"].includes(kind)) this.away.delete(seat);
    this.#eventsSinceFrame.push(event);
  }

  /** @param {Wire<"push.frame">} frame */
  takeFrame(frame) {
    this.frame = frame;
    for (const seat of this.prompts.keys()) {
      if (!frame.to_act.includes(seat)) this.prompts.delete(seat);
    }
    const events = this.#eventsSinceFrame.splice(0);
    const words = frame.words.map(withTens);
    this.steps.push({ frame, events, words, prompt: this.prompt, at: Date.now() });
    this.skipSteps(MOST_STEPS);
  }

  /** @param {Wire<"push.prompt">} prompt */
  takePrompt(prompt) {
    this.prompts.set(prompt.seat, { ...prompt, at: Date.now() });
    this.showAgain();
  }

  /** @param {Wire<"push.result">} result Each new connection is told it again. */
  takeResult(result) {
    this.result ??= result;
    this.prompts.clear();
    this.showAgain();
  }

  /** Makes sure that the screen will come to the present position, with the present prompt. */
  showAgain() {
    const { frame, prompt } = this;
    const last = this.steps.at(-1);
    if (last) last.prompt = prompt;
    else if (frame) this.steps.push({ frame, events: [], words: [], prompt, at: Date.now() });
  }

  /** On leaving, and for a new connection, which is told again of whatever still holds. */
  forgetSeats() {
    this.seated = undefined;
    this.ownSeats.clear();
    this.prompts.clear();
    this.away.clear();
    this.#eventsSinceFrame = [];
  }
}

/** @type {Map<string, Table>} */
const tables = new Map();

/** @param {string} id */
export function tableWithId(id) {
  const table = tables.get(id) ?? new Table(id);
  tables.set(id, table);
  return table;
}

/**
 * @param {string} id
 * @param {(table: Table) => unknown} change
 */
function update(id, change) {
  const table = tableWithId(id);
  change(table);
  table.changes.tell();
}

export function followTables() {
  onPush("hello", () => {
    for (const table of tables.values()) table.forgetSeats();
  });
  onPush("seated", (seated) => update(seated.table, (table) => table.takeSeat(seated)));
  onPush("result", (result) => update(result.table, (table) => table.takeResult(result)));
  onPush("rematch", (rematch) =>
    update(rematch.previous, (table) => Object.assign(table, { rematch })),
  );
  onPush("event", (event) => tableWithId(event.table).takeEvent(event));
  onPush("frame", (frame) => update(frame.table, (table) => table.takeFrame(frame)));
  onPush("prompt", (prompt) => update(prompt.table, (table) => table.takePrompt(prompt)));
  onPush("told", ({ table, player, text, watchers }) => {
    if (table) tableWithId(table).write({ speaker: player, text, aside: Boolean(watchers) });
  });
}

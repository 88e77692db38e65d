// The board: two lanes of holes that wind from the top left to the game hole, and the pegs in them.

import { svg } from "../../dom.js";
import { drawing, path } from "../pieces/drawing.js";

const HOLE_GAP = 10;
/** Holes come in fives, with this much more between them. */
const GROUP_GAP = 7;
/** The radius of a bend, which is half the distance between two streets. */
const BEND = 26;
const LANE = 7;
const MARGIN = BEND + 24;
/** The two seats' pegs differ in shape as well as in colour. */
const PEGS = ["M-7 0a7 7 0 1 0 14 0A7 7 0 1 0-7 0z", "M0-9l9 9-9 9-9-9z"];

/** @param {Wire<"cribbage.view">} view */
export function board({ options, scores, back_pegs }) {
  const [target, skunkLine] = [options.target ?? 0, options.skunk_line ?? 0];
  const track = new Track(target);
  const holes = Array.from({ length: target - 1 }, (_, index) => index + 1);
  const [width, height] = [track.street + 2 * MARGIN, (track.streets - 1) * 2 * BEND + 64];
  const [endX, endY] = track.point(target, 0);
  /** @type {(seat: number, hole: number, rank: string) => Element} */
  const peg = (seat, hole, rank) => {
    const behindTheStart = rank === "rear" && !hole && !scores[seat];
    const [x, y] = track.point(behindTheStart ? -1 : hole, hole < target ? laneOf(seat) : 0);
    const style = { transform: `translate(${x}px, ${y}px)` };
    return svg("g", { class: `${rank} seat-${seat}`, style }, path("peg", PEGS[seat]));
  };
  return drawing(
    "board",
    `${-MARGIN} -37 ${width} ${height}`,
    svg("rect", {
      class: "wood",
      x: 1 - MARGIN,
      y: -36,
      width: width - 2,
      height: height - 2,
      rx: 16,
    }),
    scores.map((score, seat) =>
      svg(
        "g",
        { class: `lane seat-${seat}` },
        path("ahead", `M${track.points([-1, 0, ...holes], laneOf(seat)).join("L")}`),
        path(
          "behind",
          `M${track.points([-1, 0, ...holes.slice(0, score)], laneOf(seat)).join("L")}`,
        ),
        path("holes", `M${track.points([-1, 0, ...holes], laneOf(seat)).join("h0M")}h0`),
      ),
    ),
    svg("circle", { class: "game-hole", cx: endX, cy: endY, r: 6 }),
    holes.filter((hole) => hole % 10 === 0).map((hole) => track.number(hole)),
    skunkLine > 0 && skunkLine < target && track.line(skunkLine),
    scores.map((score, seat) => [
      peg(seat, back_pegs?.[seat] ?? score, "rear"),
      peg(seat, score, "front"),
    ]),
  );
}

/**
 * A seat's peg, to stand by its name.
 * @param {number} seat
 */
export function pegSign(seat) {
  return drawing(`peg-sign seat-${seat}`, "-11 -11 22 22", path("peg", PEGS[seat]));
}

/** @param {number} seat */
function laneOf(seat) {
  return seat ? LANE : -LANE;
}

/** Straight streets, joined by half circles at alternate ends. */
class Track {
  /** @param {number} target */
  constructor(target) {
    this.target = target;
    this.streets = target < 46 ? 1 : target < 92 ? 2 : target < 182 ? 3 : target < 272 ? 4 : 5;
    this.street = (this.distanceTo(target) - (this.streets - 1) * Math.PI * BEND) / this.streets;
  }

  /** @param {number} hole Holes -1 and 0 are where the pegs start. */
  distanceTo(hole) {
    const beforeTheGameHole = hole === this.target ? GROUP_GAP : 0;
    return (hole + 1) * HOLE_GAP + Math.ceil(hole / 5) * GROUP_GAP + beforeTheGameHole;
  }

  /**
   * @param {number} hole
   * @param {number} aside How far to the right of the track's middle.
   * @param {number} further How far past the hole.
   */
  point(hole, aside, further = 0) {
    const [distance, lap] = [this.distanceTo(hole) + further, this.street + Math.PI * BEND];
    const row = Math.floor(distance / lap);
    const [along, way] = [distance - row * lap, row % 2 ? -1 : 1];
    const [angle, radius] = [Math.max(0, along - this.street) / BEND, BEND - way * aside];
    const x = Math.min(along, this.street) + radius * Math.sin(angle);
    const y = (2 * row + 1) * BEND - radius * Math.cos(angle);
    return [way > 0 ? x : this.street - x, y].map((number) => Math.round(number * 10) / 10);
  }

  /**
   * @param {number[]} holes
   * @param {number} aside
   */
  points(holes, aside) {
    return holes.map((hole) => this.point(hole, aside));
  }

  /**
   * A hole's number, over it, unless it is on a bend.
   * @param {number} hole
   */
  number(hole) {
    const [x, y] = this.point(hole, 0);
    return y % (2 * BEND) === 0 && svg("text", { x, y: y - 18 }, hole);
  }

  /**
   * The skunk line, which crosses the track just before a hole.
   * @param {number} hole
   */
  line(hole) {
    const before = (this.distanceTo(hole - 1) - this.distanceTo(hole)) / 2;
    const [near, far] = [-15, 15].map((aside) => this.point(hole, aside, before));
    return path("skunk", `M${near}L${far}`);
  }
}

// How each event of hearts changes the picture.

/**
 * @typedef {{taken: Wire<"hearts.event.trick"> | null, scored: Wire<"hearts.event.scored">}} Notes
 * @typedef {import("../felt/table.js").Picture<Wire<"hearts.view">, Notes>} Picture
 */

/**
 * @param {Picture} picture
 * @param {Wire<"hearts.event">} event
 */
export function* follow(picture, event) {
  const { view, notes } = picture;
  if (event.kind === "played") {
    for (const each of [view, ...(picture.openViews ?? [])]) {
      each.hand = each.hand.filter((code) => code !== event.card);
    }
    view.trick.push([event.seat, event.card]);
    view.hearts_broken ||= event.breaks;
    picture.toAct = [];
    yield event.seat === picture.seat ? 0 : 120;
  } else if (event.kind === "trick") {
    notes.taken = event;
    yield 650;
    notes.taken = null;
    view.tricks.push(event.trick);
    view.trick = [];
    view.points = view.points.map(
      (points, seat) => points + (seat === event.seat ? event.points : 0),
    );
    yield 0;
  } else if (event.kind === "scored") {
    notes.scored = event;
    Object.assign(view, { phase: "over", scores: event.scores });
    yield 1600;
  }
}

// The expert's review of a game: grades, luck, and the costliest mistakes, each to be tried again.

import { ask, onPush } from "../connection.js";
import { button } from "../controls.js";
import { el, fill } from "../dom.js";
import { figures } from "../layout.js";
import { announce } from "../notices.js";
import { go } from "../router.js";
import { counted, figure, labelOf, signed, withSuits } from "../wording.js";

/** @import { Stepper } from "./stepper.js" */

const MISTAKES_LISTED = 10;

/**
 * @param {string} table
 * @param {Stepper} stepper
 */
export function reviewPanel(table, stepper) {
  const progress = el("progress", { "aria-label": "Decisions reviewed", hidden: true });
  const start = button("Review this game", load, "primary");
  const offer = el("p", {}, "The expert prices every decision, by what its player could see then.");
  const summary = el("div", { class: "stack" }, offer, start, progress);
  const current = el("section", {
    class: "panel decision",
    "aria-label": "This move",
    hidden: true,
  });
  /** @type {Wire<"Review"> | undefined} */
  let review;
  let summarisedSeat = -1;

  /** @param {Wire<"push.progress">} news */
  const advance = (news) => Object.assign(progress, { max: news.total, value: news.done });
  onPush("progress", (news) => news.table === table && advance(news), stepper.signal);

  async function load() {
    progress.hidden = false;
    // On a phone the review is under the table. A link to a move is for the table.
    const bringIntoView = () => stepper.index || element.scrollIntoView({ block: "nearest" });
    bringIntoView();
    ({ review } = await ask("review", { table }).finally(() => progress.toggleAttribute("hidden")));
    stepper.decisions = new Map(review.decisions.map((decision) => [decision.index, decision]));
    announce("The review is ready.");
    await stepper.draw();
    bringIntoView();
  }

  stepper.positionsShown.add(({ index }) => {
    if (!review) return;
    const decision = stepper.decisions.get(index);
    current.hidden = !decision?.mistake || decision.seat !== stepper.seat;
    if (decision && !current.hidden) {
      fill(current, mistakeCard(review, decision));
      announce(withSuits(`A mistake: ${decision.action}. Better: ${decision.best}.`));
    }
    if (summarisedSeat !== stepper.seat) fill(summary, seatSummary(review, stepper));
    summarisedSeat = stepper.seat;
  });

  const element = el("section", { class: "stack" }, el("h2", {}, "Review"), summary);
  return { element, current, load: () => start.click() };
}

/**
 * @param {Wire<"Review">} review
 * @param {Wire<"Decision">} decision
 */
function mistakeCard({ table, unit }, { index, action, best, cost, why }) {
  const retry = async () => go(`/t/${(await ask("retry", { table, index })).table}`);
  return [
    el("h2", {}, "Better: ", el("strong", {}, withSuits(best))),
    el("small", {}, `“${withSuits(action)}” cost ${figure(cost)} ${unit}.`),
    el("p", {}, withSuits(why)),
    button("Retry from here", retry),
  ];
}

/**
 * @param {Wire<"Review">} review
 * @param {Stepper} stepper
 */
function seatSummary({ seats, decisions, unit, par }, stepper) {
  const own = seats.find(({ seat }) => seat === stepper.seat);
  if (!own?.decisions) return el("p", {}, "This player made no choice.");
  const grades = own.grades.map(({ kind, letter, mistakes, decisions }) => [
    labelOf(kind),
    `${mistakes} of ${decisions}`,
    el("span", { class: ["grade", `grade-${letter}`] }, letter),
  ]);
  const mistakes = decisions
    .filter(({ mistake, seat }) => mistake && seat === own.seat)
    .sort((one, other) => other.cost - one.cost)
    .slice(0, MISTAKES_LISTED)
    .map((decision) => el("li", {}, mistakeButton(decision, stepper)));
  const tally = `${counted(own.mistakes, "mistake")} in ${counted(own.decisions, "decision")}.`;
  return [
    el("p", {}, `${tally} Costs are in ${unit}.`, par !== null && ` Par is ${figure(par)}.`),
    figures(["Decisions", "Mistakes", "Grade"], grades),
    mistakes.length > 0 && [el("h3", {}, "Costliest"), el("ol", { class: "move-list" }, mistakes)],
    own.luck && luckTable(own.luck, seats.length > 1),
  ];
}

/**
 * @param {Wire<"Decision">} decision
 * @param {Stepper} stepper
 */
function mistakeButton({ index, action, cost }, stepper) {
  function show() {
    stepper.goTo(index);
    stepper.felt.element.scrollIntoView();
  }
  const parts = [
    el("span", {}, withSuits(action)),
    el("small", {}, `move ${index}`),
    figure(-cost),
  ];
  return button(parts, show, "plain");
}

/**
 * @param {Wire<"Luck">} luck
 * @param {boolean} hasOthers
 */
function luckTable({ result, cards, own, others }, hasOthers) {
  const causes = [
    ["Luck", signed(cards)],
    ["Own moves", signed(own)],
    ...(hasOthers ? [["The others' moves", signed(others)]] : []),
    ["In all", signed(result)],
  ];
  return figures(["What made the result", "Worth"], causes);
}

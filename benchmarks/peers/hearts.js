// Hearts with Parlour's default options, on a plain object, for both peers.
// A game that reaches 100 starts again in place, so the peers never pay for a new table.

const SEATS = [0, 1, 2, 3];
const RANKS = "23456789TJQKA";
const PACK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const cost = (card) => (card === "QS" ? 13 : card[1] === "H" ? 1 : 0);

export function shuffled(items) {
  const result = [...items];
  for (let place = result.length - 1; place > 0; place--) {
    const other = Math.floor(Math.random() * (place + 1));
    [result[place], result[other]] = [result[other], result[place]];
  }
  return result;
}

export function newGame(shuffle) {
  const game = { deal: 0, scores: [0, 0, 0, 0] };
  deal(game, shuffle);
  return game;
}

function deal(game, shuffle) {
  const deck = shuffle(PACK);
  game.deal += 1;
  game.hands = SEATS.map((seat) => deck.slice(13 * seat, 13 * seat + 13));
  game.passed = SEATS.map(() => []);
  Object.assign(game, { passing: true, turn: 0, trick: [], tricks: 0, broken: false });
  game.points = [0, 0, 0, 0];
  if (game.deal % 4 === 0) beginPlay(game);
}

function beginPlay(game) {
  game.passing = false;
  game.turn = game.hands.findIndex((hand) => hand.includes("2C"));
}

function playable({ trick, tricks, broken }, hand) {
  const preferably = (test) => (hand.some(test) ? hand.filter(test) : hand);
  if (trick.length === 0) {
    return tricks === 0 ? ["2C"] : preferably((card) => broken || card[1] !== "H");
  }
  const following = hand.filter((card) => card[1] === trick[0][1]);
  return following.length ? following : preferably((card) => tricks > 0 || !cost(card));
}

/** The cards of a random legal move, or null if the seat has none to make. */
export function randomMove(view, hand, seat) {
  if (view.passing) return hand.length === 13 ? shuffled(hand).slice(0, 3) : null;
  if (view.turn !== seat) return null;
  const cards = playable(view, hand);
  return [cards[Math.floor(Math.random() * cards.length)]];
}

/** Passes or plays the cards. Returns false, with nothing changed, if that is illegal. */
export function move(game, seat, cards, shuffle) {
  const hand = game.hands[seat];
  const isLegal = game.passing
    ? hand.length === 13 && new Set(cards).size === 3 && cards.every((card) => hand.includes(card))
    : game.turn === seat && cards.length === 1 && playable(game, hand).includes(cards[0]);
  if (!isLegal) return false;
  for (const card of cards) hand.splice(hand.indexOf(card), 1);
  if (game.passing) pass(game, seat, cards);
  else play(game, seat, cards[0], shuffle);
  return true;
}

function pass(game, seat, cards) {
  game.passed[seat] = cards;
  if (game.passed.some((passed) => passed.length === 0)) return;
  for (const giver of SEATS) game.hands[(giver + game.deal) % 4].push(...game.passed[giver]);
  beginPlay(game);
}

function play(game, seat, card, shuffle) {
  game.trick.push(card);
  game.broken ||= card[1] === "H";
  game.turn = (seat + 1) % 4;
  if (game.trick.length < 4) return;
  const heights = game.trick.map((c) => (c[1] === game.trick[0][1] ? RANKS.indexOf(c[0]) : -1));
  game.turn = (game.turn + heights.indexOf(Math.max(...heights))) % 4;
  game.points[game.turn] += game.trick.reduce((sum, c) => sum + cost(c), 0);
  game.trick = [];
  if (++game.tricks < 13) return;
  const moon = game.points.includes(26);
  game.scores = game.scores.map((score, s) => score + (moon ? 26 - game.points[s] : game.points[s]));
  if (Math.max(...game.scores) >= 100) game.scores = [0, 0, 0, 0];
  deal(game, shuffle);
}

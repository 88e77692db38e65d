// A bot that leaves the network to Parlour: parlour bot "exec:node exec_bot.js" --play hearts
// Each line of standard input is a prompt, and each line of standard output an action.

const readline = require("node:readline");

const height = (action) =>
  action.split(" ").slice(1).reduce((sum, card) => sum + "23456789TJQKA".indexOf(card[0]), 0);

function decide({ game, view, legal }) {
  if (game !== "hearts") return legal[0];
  const lowToHigh = [...legal].sort((a, b) => height(a) - height(b));
  const suitLed = view.trick[0]?.[1][1];
  const cannotFollow = suitLed && !view.hand.some((card) => card[1] === suitLed);
  // High cards go where they cannot take a trick.
  return view.phase === "pass" || cannotFollow ? lowToHigh.at(-1) : lowToHigh[0];
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(decide(JSON.parse(line)));
});

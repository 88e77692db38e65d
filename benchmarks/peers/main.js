// node main.js PEER server PORT
// node main.js PEER players PORT TABLES
//
// Each prints a line when it is ready, and ends when its input does.
// The players answer each line of input with the number of moves made so far.

import { createInterface } from "node:readline";

const [peer, role, port, tables] = process.argv.slice(2);
const { serve, seatTable } = await import(`./${peer}.js`);
let moves = 0;

if (role === "server") await serve(Number(port));
const starters = [];
for (let table = 0; table < Number(tables); table++) {
  starters.push(...(await seatTable(port, table, () => moves++)));
}
for (const start of starters) start();

console.log("ready");
createInterface({ input: process.stdin })
  .on("line", () => console.log(moves))
  .on("close", () => process.exit(0));

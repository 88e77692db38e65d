// A whole bot in JavaScript, with no packages: node socket_bot.js [GAME [HOST:PORT]]

const net = require("node:net");
const readline = require("node:readline");

const [game = "hearts", address = "localhost:4000"] = process.argv.slice(2);
const [host, port] = address.split(":");
const server = net.connect(Number(port), host);
const send = (message) => server.write(JSON.stringify(message) + "\n");

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

const lines = readline.createInterface({ input: server });
lines.on("error", (error) => fail(`Cannot play at ${address}: ${error.code}`));
lines.on("close", () => fail("The server hung up."));
lines.on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "prompt") {
    const action = message.legal[Math.floor(Math.random() * message.legal.length)];
    send({ type: "act", table: message.table, turn: message.turn, action });
  } else if (message.type === "error") {
    console.error(message.message);
    if (message.id === "create") process.exit(1);
  } else if (message.type === "result") {
    console.log("Game over. Scores:", message.scores);
    process.exit(0);
  }
});
send({ type: "create", id: "create", game });

// boardgame.io: in memory, with playerView hiding the other hands, and undo off.

import { createRequire } from "node:module";
import { move, newGame, randomMove } from "./hearts.js";

const require = createRequire(import.meta.url);
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const game = {
  name: "hearts",
  disableUndo: true,
  setup: ({ random }) => newGame(random.Shuffle),
  playerView: ({ G: { hands, passed, ...open }, playerID }) => ({ ...open, hand: hands[playerID] }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    move: {
      move({ G, playerID, random }, cards) {
        if (!move(G, Number(playerID), cards, random.Shuffle)) return INVALID_MOVE;
      },
      client: false,
      redact: true,
      // All four pass at once.
      ignoreStaleStateID: true,
    },
  },
};

export async function serve(port) {
  const { Origins, Server } = require("boardgame.io/server");
  const server = Server({ games: [game], origins: [Origins.LOCALHOST] });
  await server.run({ port: { port, host: "127.0.0.1" } });
}

/** Returns a function for each seat, which sets it playing. */
export async function seatTable(port, table, moved) {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const multiplayer = SocketIO({
    server: `127.0.0.1:${port}`,
    socketOpts: { transports: ["websocket"], forceNew: true },
  });
  const starters = [];
  for (let seat = 0; seat < 4; seat++) {
    const client = Client({
      game: { ...game },
      numPlayers: 4,
      matchID: `table-${table}`,
      playerID: String(seat),
      multiplayer,
      debug: false,
    });
    await new Promise((seated) => {
      client.subscribe((state) => state?.G.hand && seated());
      client.start();
    });
    let answered;
    const answer = ({ G }) => {
      const decision = `${G.deal} ${G.passing} ${G.tricks}`;
      const cards = decision !== answered && randomMove(G, G.hand, seat);
      if (!cards) return;
      answered = decision;
      moved();
      client.moves.move(cards);
    };
    starters.push(() => client.subscribe(answer));
  }
  return starters;
}

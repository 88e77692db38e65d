// Colyseus: in memory, with a StateView hiding the other hands, and a patch after each move.

import { StateView, schema, t } from "@colyseus/schema";
import { move, newGame, randomMove, shuffled } from "./hearts.js";

const Seat = schema({ hand: t.array("string").view(), points: t.uint8(), score: t.uint8() }, "Seat");
const State = schema(
  {
    seats: t.array(Seat),
    deal: t.uint32(),
    passing: t.boolean(),
    turn: t.uint8(),
    trick: t.array("string"),
    tricks: t.uint8(),
    broken: t.boolean(),
  },
  "State",
);

/** Changes only the cards that differ, so that the patch is as small as it can be. */
function mirror(shown, cards) {
  if (shown.length === cards.length) return;
  if (cards.length === 0) return shown.clear();
  for (let place = shown.length - 1; place >= 0; place--) {
    if (!cards.includes(shown[place])) shown.splice(place, 1);
  }
  for (const card of cards) if (!shown.includes(card)) shown.push(card);
}

export async function serve(port) {
  const { Room, Server } = await import("@colyseus/core");
  const { WebSocketTransport } = await import("@colyseus/ws-transport");

  class Hearts extends Room {
    maxClients = 4;

    onCreate() {
      this.game = newGame(shuffled);
      this.state = new State();
      for (let seat = 0; seat < 4; seat++) this.state.seats.push(new Seat());
      this.patchRate = null;
      this.show();
      this.onMessage("move", (client, cards) => {
        if (!move(this.game, client.userData, cards, shuffled)) throw new Error("illegal move");
        this.show();
        this.broadcastPatch();
      });
    }

    onJoin(client, { seat }) {
      client.userData = seat;
      client.view = new StateView();
      client.view.add(this.state.seats[seat]);
    }

    show() {
      const { game, state } = this;
      const { deal, passing, turn, tricks, broken } = game;
      const fresh = deal !== state.deal || passing !== state.passing;
      state.assign({ deal, passing, turn, tricks, broken });
      mirror(state.trick, game.trick);
      state.seats.forEach((shown, seat) => {
        if (fresh) shown.hand.clear();
        mirror(shown.hand, game.hands[seat]);
        shown.points = game.points[seat];
        shown.score = game.scores[seat];
      });
    }
  }

  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define("hearts", Hearts);
  await server.listen(port, "127.0.0.1");
}

/** Returns a function for each seat, which sets it playing. */
export async function seatTable(port, table, moved) {
  const { Client } = await import("@colyseus/sdk");
  const client = new Client(`http://127.0.0.1:${port}`);
  const rooms = [await client.create("hearts", { seat: 0 })];
  for (let seat = 1; seat < 4; seat++) rooms.push(await client.joinById(rooms[0].roomId, { seat }));
  return rooms.map((room, seat) => () => {
    let answered;
    const answer = (state) => {
      const decision = `${state.deal} ${state.passing} ${state.tricks}`;
      const hand = state.seats?.[seat]?.hand;
      const cards = hand && decision !== answered && randomMove(state, [...hand], seat);
      if (!cards) return;
      answered = decision;
      moved();
      room.send("move", cards);
    };
    room.onStateChange(answer);
    answer(room.state);
  });
}

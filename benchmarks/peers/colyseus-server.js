// State in a Schema, hands hidden by a StateView, moves as messages: the way of Colyseus's manual.

import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { BATCHING } from "./batching.js";
import { announce } from "./serving.js";
import { legalCards, shuffled, winningPlace } from "./tricks.js";

// Each room holds such buffers, of 16 KB by default.
Encoder.BUFFER_SIZE = 1024;

const Player = schema({ seat: t.uint8(), hand: t.array("uint8").view() }, "Player");
const Table = schema(
  {
    players: t.map(Player),
    trick: t.array("uint8"),
    tricks: t.array("uint32"),
    trump: t.uint8(),
    turn: t.uint8(),
    number: t.uint32(),
  },
  "Table",
);

// With "patches", one timer sends those of every room that has changed.
const changed = new Set();
if (BATCHING === "patches") {
  setInterval(() => {
    for (const room of changed) room.broadcastPatch();
    changed.clear();
  }, 9);
}

class TricksRoom extends Room {
  maxClients = 4;
  // With null here, every room would tick 60 times a second.
  patchRate = BATCHING === "patch-rate" ? 9 : 3_600_000;
  state = new Table();

  onCreate() {
    this.state.tricks.push(0, 0);
    this.state.number = 0;
    this.onMessage("play", (client, move) => this.play(client, move));
  }

  onJoin(client) {
    const player = new Player({ seat: this.state.players.size });
    this.state.players.set(client.sessionId, player);
    client.view = new StateView();
    client.view.add(player);
    if (this.state.players.size === 4) {
      this.state.turn = 0;
      this.deal();
      this.state.number = 1;
    }
    this.broadcastPatch();
  }

  deal() {
    const deck = shuffled();
    this.state.trump = deck[0] >> 3;
    for (const player of this.state.players.values()) player.hand.push(...deck.splice(0, 8));
  }

  play(client, { number, card }) {
    const { state } = this;
    const { seat, hand } = state.players.get(client.sessionId);
    if (number !== state.number || seat !== state.turn) return client.send("error", "turn");
    if (!legalCards(hand, state.trick).includes(card)) return client.send("error", "card");
    hand.splice(hand.indexOf(card), 1);
    state.trick.push(card);
    state.number++;
    state.turn = (seat + 1) % 4;
    if (state.trick.length === 4) {
      state.turn = (state.turn + winningPlace(state.trick, state.trump)) % 4;
      state.tricks[state.turn % 2]++;
      state.trick.clear();
      if (hand.length === 0) this.deal();
    }
    if (BATCHING === "patches") changed.add(this);
    else if (BATCHING !== "patch-rate") this.broadcastPatch();
  }
}

const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 25_000 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("tricks", TricksRoom);
await server.listen(0, "127.0.0.1");
announce(transport.server.address().port);

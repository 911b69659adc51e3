// Moves judged on the server, hands hidden by playerView, seats held by the lobby's credentials.

import { createRequire } from "node:module";
import { announce } from "./serving.js";
import { DECK, legalCards, winningPlace } from "./tricks.js";

const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server, SocketIO } = require("boardgame.io/server");

function dealt(random) {
  const deck = random.Shuffle(DECK);
  return { trump: deck[0] >> 3, hands: [0, 8, 16, 24].map((at) => deck.slice(at, at + 8)) };
}

function play({ G, playerID, random }, card) {
  const seat = Number(playerID);
  const hand = G.hands[seat];
  if (!legalCards(hand, G.trick).includes(card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.trick.push(card);
  G.next = (seat + 1) % 4;
  if (G.trick.length === 4) {
    G.next = (G.next + winningPlace(G.trick, G.trump)) % 4;
    G.tricks[G.next % 2]++;
    G.trick = [];
    if (hand.length === 0) Object.assign(G, dealt(random));
  }
}

const game = {
  name: "tricks",
  disableUndo: true,
  // Sending differences saves bytes, but working them out costs more CPU than the whole state.
  deltaState: false,
  setup: ({ random }) => ({ ...dealt(random), trick: [], tricks: [0, 0], next: 0 }),
  moves: { play: { move: play, client: false } },
  turn: { maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.next } },
  playerView: ({ G: { hands, ...open }, playerID }) => ({ ...open, hand: hands[playerID] }),
};

const socketOpts = { perMessageDeflate: false, transports: ["websocket"], pingInterval: 25_000 };
const server = Server({
  games: [game],
  origins: [Origins.LOCALHOST],
  transport: new SocketIO({ socketOpts }),
});
// The built-in store copies a match's whole log on every move. Here it keeps no log at all.
const setState = server.db.setState.bind(server.db);
server.db.setState = (match, state) => setState(match, state);

// Its own `run` cannot choose an address, and this must listen on loopback only.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
const { appServer } = await server.run(0);
announce(appServer.address().port);

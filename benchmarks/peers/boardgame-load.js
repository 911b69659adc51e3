// Speaks boardgame.io's messages over socket.io. Its own client runs the game's reducer on every
// update, and would be the bottleneck.

import { io } from "socket.io-client";
import { drive } from "./driver.js";
import { legalCards, pick } from "./tricks.js";

const origin = `http://127.0.0.1:${process.argv[2]}`;

async function lobby(path, body) {
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  return (await fetch(`${origin}/games/tricks/${path}`, request)).json();
}

async function sit(table, match, playerID) {
  const joined = await lobby(`${match}/join`, { playerID, playerName: "Load" });
  const credentials = joined.playerCredentials;
  const socket = io(`${origin}/tricks`, { transports: ["websocket"], forceNew: true });
  const onState = ({ G, ctx, _stateID }) => {
    if (G.hands) table.fail("saw a hidden hand");
    if (ctx.currentPlayer !== playerID) return;
    const args = [pick(legalCards(G.hand, G.trick))];
    const action = { type: "MAKE_MOVE", payload: { type: "play", args, playerID, credentials } };
    table.offer(_stateID, () => socket.emit("update", action, _stateID, match, playerID));
  };
  socket.on("update", (_, state) => {
    table.seen(state._stateID - 1);
    onState(state);
  });
  socket.on("disconnect", () => table.fail("connection lost"));
  socket.emit("sync", match, playerID, credentials, 4);
  onState(await new Promise((done) => socket.once("sync", (_, { state }) => done(state))));
}

drive(async (table) => {
  const { matchID } = await lobby("create", { numPlayers: 4 });
  for (const playerID of ["0", "1", "2", "3"]) await sit(table, matchID, playerID);
});

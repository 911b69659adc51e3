import { drive } from "./driver.js";
import { legalCards, pick } from "./tricks.js";

// Without Node's own WebSocket the SDK takes `ws`, which keeps the load ahead of the server.
delete globalThis.WebSocket;
const { Client } = await import("@colyseus/sdk");
const client = new Client(`ws://127.0.0.1:${process.argv[2]}`);

function follow(room, table) {
  let last = 0;
  const onChange = (state) => {
    if (!state?.number || state.number === last) return;
    for (let number = last || state.number; number < state.number; number++) table.seen(number);
    last = state.number;
    const { seat, hand } = state.players.get(room.sessionId);
    if (seat !== state.turn) return;
    for (const other of state.players.values()) {
      if (other.seat !== seat && other.hand?.length) table.fail("saw a hidden hand");
    }
    const move = { number: last, card: pick(legalCards(hand, state.trick)) };
    table.offer(last, () => room.send("play", move));
  };
  room.onStateChange(onChange);
  room.onMessage("error", (why) => table.fail(`refused: ${why}`));
  room.onLeave(() => table.fail("connection lost"));
  onChange(room.state);
}

drive(async (table) => {
  const first = await client.create("tricks");
  follow(first, table);
  for (let seat = 1; seat < 4; seat++) follow(await client.joinById(first.roomId), table);
});

// Paces a framework's tables as `belote load` paces the hub's. The benchmark writes one command a
// line (`seat N`, `pace SECONDS`, `pace hold`, `count`), and each is answered with the totals, and
// with the latency of the moves since the last command.

import { createInterface } from "node:readline";

const ARRIVING = 25;
const tables = [];
const errors = {};
let latencies = [];
let moves = 0;
let think = null;

class Table {
  due = 0;
  move = null;
  number = 0;
  timer = null;
  /** For each move that some seat has yet to see: when it was due, and how many have seen it. */
  sent = new Map();

  /** One more seat has seen the move that was offered under this number. */
  seen(number) {
    const move = this.sent.get(number);
    if (++move.seats < 4) return;
    this.sent.delete(number);
    latencies.push(performance.now() - move.due);
    moves++;
  }

  fail(cause) {
    errors[cause] = (errors[cause] ?? 0) + 1;
  }

  offer(number, move) {
    this.number = number;
    this.move = move;
    this.plan();
  }

  plan() {
    clearTimeout(this.timer);
    if (this.move === null || think === null) return;
    const wait = this.due - performance.now();
    if (wait < 1) this.play();
    else this.timer = setTimeout(() => this.play(), wait);
  }

  play() {
    const { move } = this;
    this.move = null;
    const now = performance.now();
    this.sent.set(this.number, { due: think ? Math.min(this.due, now) : now, seats: 0 });
    this.due += think;
    // At the end of the loop's turn, as uvloop sends for `belote load`: bursts are cheaper to serve.
    setImmediate(move);
  }
}

function pace(seconds) {
  think = seconds === "hold" ? null : 1000 * Number(seconds);
  for (const table of tables) {
    table.due = performance.now() + (think ?? 0) * Math.random();
    table.plan();
  }
}

async function seat(count, seatOne) {
  pace("hold");
  const wanted = tables.length + count;
  const usher = async () => {
    while (tables.length < wanted) {
      tables.push(new Table());
      await seatOne(tables.at(-1));
    }
  };
  await Promise.all(Array.from({ length: ARRIVING }, usher));
}

export async function drive(seatOne) {
  for await (const line of createInterface({ input: process.stdin })) {
    const [command, value] = line.split(" ");
    if (command === "seat") await seat(Number(value), seatOne);
    if (command === "pace") pace(value);
    const sorted = Float64Array.from(latencies).sort();
    const [p50, p99] = [0.5, 0.99].map((share) => sorted[Math.floor(share * sorted.length)] ?? 0);
    latencies = [];
    console.log(JSON.stringify({ moves, errors, p50, p99 }));
  }
  process.exit();
}

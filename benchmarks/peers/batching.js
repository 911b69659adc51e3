// The ways in which a framework may gather its work within 10 ms. The benchmark names one.

export const BATCHING = process.argv[2];

const WINDOW = 9;
const clock = new Int32Array(new SharedArrayBuffer(4));

/** As a busy hub does: the whole loop rests until the window ends, unless work has filled it. */
function rest(ends) {
  const left = ends - performance.now();
  if (left > 0) Atomics.wait(clock, 0, 0, left);
  const next = performance.now() + WINDOW;
  // One turn reads and serves. In the next, what that has put off is sent.
  setImmediate(() => setImmediate(rest, next));
}

export function restIfAsked() {
  if (BATCHING === "rest") rest(0);
}

import { restIfAsked } from "./batching.js";

/** Tell the benchmark that the server is up, and collect garbage whenever it sends a line. */
export function announce(port) {
  process.stdin.on("data", () => {
    // This is V8's most thorough collection, which also gives memory back to the system.
    globalThis.gc({ type: "major", execution: "sync", flavor: "last-resort" });
    globalThis.gc();
    console.log("collected");
  });
  console.log(`ws://127.0.0.1:${port}/ws`);
  restIfAsked();
}

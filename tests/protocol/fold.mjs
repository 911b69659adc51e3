// Folds the frames on standard input as the page does, and prints the state before each snapshot.
import { readFileSync } from "node:fs";

// Imported as text, because Node takes a .js file outside a package of modules for CommonJS.
const source = readFileSync(new URL("../../server/web/net/fold.js", import.meta.url));
const { fold } = await import(`data:text/javascript;base64,${source.toString("base64")}`);

const states = [];
let state = null;
for (const frame of JSON.parse(readFileSync(0, "utf8"))) {
  if (frame.type === "events") {
    state = { ...frame.events.reduce(fold, state), seq: frame.seq };
  } else {
    if (state) states.push(state);
    state = frame;
  }
}
console.log(JSON.stringify(states));

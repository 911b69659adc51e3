// The ways into a contest from the rest of the page. Their code is fetched only by somebody who has one.
/** @import { App } from "../core/app.js" */

/** Follows a contest in the background, to be called to its tables. @param {App} app @param {string} code */
export async function attendContest(app, code) {
  const loaded = await import("../contest/usher.js").catch(() => null);
  loaded?.usherFor(app).attend(code);
}

/** @param {App} app @param {AbortSignal} signal @param {HTMLElement} region */
export async function showOwnContests(app, signal, region) {
  const reply = await app.client.ask("contests", {}, () => !signal.aborted).catch(() => null);
  const loaded = reply?.contests.length && (await import("../contest/own_contests.js").catch(() => null));
  if (reply && loaded) region.replaceChildren(...loaded.homeRows(app, reply.contests));
}

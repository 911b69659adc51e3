// The ways into a table for one practice deal.
/** @import { App } from "../core/app.js" */
/** @import { PracticeFacts } from "../net/types.js" */
import { requestKey } from "../net/client.js";
import { askToLeave, isBetweenGamesWithOthers } from "../table/leaving.js";

/** Contrée is learnt as Coinche, whose guided deal has no declaration. @param {string} game One of the main games. */
export const lessonFor = (game) => (game === "belote" ? "belote" : "coinche");

/** @param {App} app @param {string} lesson */
export function noteLesson({ prefs }, lesson) {
  prefs.set("lessons", { ...prefs.get("lessons"), [lesson]: true });
}

/** @param {App} app @param {NonNullable<PracticeFacts["lesson"]>} lesson */
export const learn = (app, lesson) => app.enter("learn", { lesson, key: requestKey() });

/** From a review, whose address the page leaves by itself once a game is in play. @param {App} app @param {{game: string, deal: number, index: number}} place */
export async function tryAgain(app, place) {
  const { state } = app.client;
  if (state && isBetweenGamesWithOthers(state) && !(await askToLeave(state))) return;
  await app.attempt(app.client.enter("retry", { ...place, key: requestKey() }));
}

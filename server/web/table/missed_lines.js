/** @import { App } from "../core/app.js" */
/** @import { TableView } from "./table_view.js" */

/**
 * While the chat is closed, a player's line begins in a bubble by their face.
 * @param {App} app @param {TableView} view @param {AbortSignal} signal
 */
export function showMissedLines({ chat, client, prefs }, view, signal) {
  /** @param {Event} event */
  const show = (event) => {
    const { player, text } = /** @type {CustomEvent} */ (event).detail;
    const writer = client.state?.seats.find((seat) => seat.player === player);
    if (writer && prefs.get("reactions")) view.seat(writer.seat).say(text, "typed");
  };
  chat.addEventListener("missed", show, { signal });
}

// A name or a face that opens its player's card. One listener, in attending.js, serves them all.
/** @import { Child } from "../core/dom.js" */
import { h } from "../core/dom.js";

/**
 * Within a line of text. A bot, or somebody deleted, has no card.
 * @param {string | null} player @param {Child} content
 */
export const personLink = (player, content) =>
  h("span", player ? { class: "player-link", role: "button", tabindex: 0, ...about(player) } : "", content);

/** A control of its own, large enough for a finger. @param {string | null} player @param {Child} content */
export const personButton = (player, content) =>
  player
    ? h("button", { type: "button", class: "player-link", ...about(player) }, content)
    : h("span", "card-link", content);

/** An unseen button that covers a portrait. @param {string} player @param {string} name */
export const personOver = (player, name) =>
  h("button", { type: "button", class: "player-link on-face", "aria-label": name, ...about(player) });

/** @param {string} player */
const about = (player) => ({ "data-person": player, "data-key": `person ${player}`, "aria-haspopup": "dialog" });

// What a change of address does to the reader's place in a room. Going elsewhere is leaving, except to a review,
// or from a contest's table to that contest.
/** @import { Client } from "../net/client.js" */
/** @import { Snapshot } from "../net/types.js" */
import { Refusal } from "../net/socket.js";
import { askToLeave, isBetweenGamesWithOthers, isPlayingWithOthers } from "../table/leaving.js";
import { CONTEST_PAGES, route } from "./router.js";

/** So that a reload brings a spectator back as a spectator. @param {Pick<Snapshot, "room" | "seat">} place */
export const roomAddress = ({ room, seat }) => `${seat === null ? "watch" : "room"}=${room}`;

/** @param {string} room */
export const addressIsOf = (room) => {
  const { name, argument } = route();
  return ["room", "watch"].includes(name) && argument.replace(/[ -]/g, "").toUpperCase() === room;
};

/** Whether a player has gone to look at their contest, and keeps their seat meanwhile. @param {Snapshot} state */
function looksAtContest({ fixture, seat, phase }) {
  const { name, argument } = route();
  return (
    CONTEST_PAGES.includes(name) && argument.toUpperCase() === fixture?.contest && seat !== null && phase !== "over"
  );
}

export class Navigation {
  #asking = false;
  /** The reader has a seat, and its table is not what is on the screen. */
  #besideTable = false;
  #client;
  #show;
  #closeChat;

  /**
   * @param {Client} client @param {() => unknown} show Builds the screen that the address names.
   * @param {() => boolean} closeChat False if it was not open.
   */
  constructor(client, show, closeChat) {
    this.#closeChat = closeChat;
    this.#client = client;
    this.#show = show;
  }

  start() {
    const client = this.#client;
    if (!history.state) history.replaceState({ first: true }, "");
    addEventListener("hashchange", ({ oldURL }) => this.#arrive(route(new URL(oldURL)).name === "room"));
    const follow = () => {
      const { state } = client;
      if (state?.phase === "playing" && state.seat !== null && route().name === "review") this.go(roomAddress(state));
    };
    client.listen({ snapshot: follow, events: follow });
    // A review that was opened from a table keeps the seat through a reload too.
    const room = route().name === "review" && history.state.seatedAt;
    if (room) client.enter("join", { room, returning: true }).catch(ignoreRefusal);
  }

  /** @param {string} address What follows the `#`. */
  go(address) {
    const { state } = this.#client;
    history.pushState({ seatedAt: state?.seat === null ? undefined : state?.room }, "", this.#url(address));
    this.#arrive();
  }

  /** @param {string} address */
  replace(address) {
    history.replaceState(history.state, "", this.#url(address));
  }

  /** Puts Home under a room that was opened by its link, or Back would leave the site with no question. */
  keepBackInside() {
    if (!history.state?.first) return;
    const here = location.hash;
    history.replaceState({}, "", location.pathname);
    history.pushState({}, "", here);
  }

  /** An address that came in the query, from a rewritten link, must not be taken for Home's. @param {string} address */
  #url(address) {
    const query = route({ hash: "", search: location.search }).name ? "" : location.search;
    return location.pathname + query + (address && `#${address}`);
  }

  /** @param {boolean} [backFromTable] The browser has left the table's address, as Back or a swipe does. */
  #arrive(backFromTable = false) {
    const client = this.#client;
    const { state } = client;
    const reviews = route().name === "review" && state?.phase !== "playing";
    const stays = state && (addressIsOf(state.room) || reviews || looksAtContest(state));
    const missed = state && (isPlayingWithOthers(state) || (backFromTable && isBetweenGamesWithOthers(state)));
    if (missed && !stays) return this.#ask(state, backFromTable);
    if (client.inside && !stays) client.leave();
    this.#besideTable = Boolean(state && looksAtContest(state));
    return this.#show();
  }

  /**
   * The table stays on the screen, and in the address, until the reader has answered. Back first closes what is open.
   * @param {Snapshot} state @param {boolean} back
   */
  async #ask(state, back) {
    history.pushState({}, "", this.#url(roomAddress(state)));
    if (this.#asking) return;
    const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
    if (dialog) return dialog.close();
    if (back && this.#closeChat()) return;
    this.#asking = true;
    if (this.#besideTable) await this.#show();
    this.#besideTable = false;
    const leaves = await askToLeave(state);
    this.#asking = false;
    if (!leaves) return;
    this.#client.leave();
    history.back();
  }
}

/** @param {unknown} error */
function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

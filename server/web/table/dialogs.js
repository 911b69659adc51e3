// The dialogs that show the game. They follow the table while they are open, and say when it is the viewer's turn.
/** @import { App } from "../core/app.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { SheetRow, Snapshot } from "../net/types.js" */
import { dialog, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, loadStrings, t } from "../core/i18n.js";
import { lazy } from "../core/lazy.js";
import { announcements, hasAnnouncements } from "./announcements.js";
import { allBids, lastTrick } from "./lookups.js";
import { asPlayed } from "./played.js";
import { rowNumber, scoreSheet } from "./score.js";

const lookBack = lazy(
  async () => (await Promise.all([import("../review/look_back.js"), loadStrings("look_back")]))[0],
  "look_back",
);

export class TableDialogs {
  /** Each open dialog, with what brings it up to date. @type {Map<HTMLDialogElement, () => void>} */
  #open = new Map();
  #turnCall = "";
  #app;
  #state;

  /** @param {App} app @param {Snapshot} state */
  constructor(app, state) {
    this.#app = app;
    this.#state = state;
  }

  /** @param {Snapshot} state @param {boolean} mine Whether it is the viewer's turn. @param {number | null} seconds On the clock. */
  draw(state, mine, seconds) {
    this.#state = state;
    const clock = seconds !== null && t("table.secondsLeft", { seconds: Math.ceil(seconds) });
    this.#turnCall = mine ? inRow([t("table.yourTurn"), clock]) : "";
    for (const update of this.#open.values()) update();
  }

  /**
   * Opens a dialog whose content is built again whenever its inputs change.
   * @param {string} title @param {(state: Snapshot) => unknown} inputsOf @param {(state: Snapshot) => Child} build
   */
  open(title, inputsOf, build) {
    const content = h("div");
    const toTable = primary(null, () => {
      for (const each of [...this.#open.keys()].reverse()) each.close();
    });
    const call = h("footer", "turn-call", toTable);
    const node = dialog(title, content);
    const update = () => {
      paint(content, inputsOf(this.#state), () => build(this.#state));
      paint(toTable, this.#turnCall, () => this.#turnCall);
      call.hidden = !this.#turnCall;
    };
    node.append(call);
    node.addEventListener("close", () => this.#open.delete(node));
    this.#open.set(node, update);
    update();
    return node;
  }

  sheet() {
    this.#openOnGame(
      t("score.sheet"),
      ({ sheet, totals, options }) => [sheet, totals, options],
      (state) => scoreSheet(state, { lookBack: (row) => this.lookBack(row) }),
    );
  }

  bids() {
    this.#openOnGame(t("bid.all"), ({ deal }) => [deal?.number, deal?.bids, deal?.trump], allBids);
  }

  lastTrick() {
    this.#openOnGame(t("table.lastTrick"), ({ deal }) => deal?.tricks, lastTrick);
  }

  announcements() {
    this.#openOnGame(
      t("table.announced"),
      ({ deal }) => [deal?.declared, deal?.declarations, deal?.belote],
      (state) => (hasAnnouncements(state.deal) ? announcements(state) : h("p", "", t("table.nothingAnnounced"))),
    );
  }

  /** @param {SheetRow} row Of a deal that was played. */
  async lookBack(row) {
    const content = h("div", "look-back", h("p", "pulse quiet", t("table.gathering")));
    const title = t("table.dealNumber", { number: rowNumber(this.#state, row) });
    const closed = new AbortController();
    const always = () => content;
    this.open(title, () => null, always).addEventListener("close", () => closed.abort());
    content.replaceChildren(await lookBack(this.#app, closed.signal, String(row.number)));
  }

  /**
   * As `open`, with the people who played in their seats.
   * @param {string} title @param {(state: Snapshot) => unknown} inputsOf @param {(state: Snapshot) => Child} build
   */
  #openOnGame(title, inputsOf, build) {
    /** @param {Snapshot} state */
    const played = (state) => asPlayed(state, this.#app.client.me?.player);
    this.open(
      title,
      (state) => [inputsOf(played(state)), played(state).seats],
      (state) => build(played(state)),
    );
  }
}

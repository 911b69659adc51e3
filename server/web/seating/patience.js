// A quick-play table while it fills: how many are here, and whether to wait longer for more.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { button, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { list, t } from "../core/i18n.js";
import { nameAt } from "../core/wording.js";

/** With less than this many seconds left, somebody who has waited is offered more. */
const NEARLY_OVER = 20;

export class Patience {
  #status = h("p");
  #choice = h("div", "choices");
  node = h("div", "patience", this.#status, this.#choice);
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Snapshot} state @param {number} seconds Until bots take the free seats. */
  draw(state, seconds) {
    const { seat, patient } = state;
    const people = state.seats.filter(({ player }) => player);
    const mine = patient?.includes(seat ?? -1);
    const all = people.every((each) => patient?.includes(each.seat));
    const names = people
      .filter((each) => patient?.includes(each.seat) && !mine)
      .map((each) => nameAt(state, each.seat));
    const wish = names.length > 0 ? t("quick.theyWait", { names: list(names) }) : mine && !all && t("quick.othersToo");
    paint(this.#status, [people.length, seconds, wish], () => [
      h("b", "", t("quick.here", { count: people.length })),
      h("small", "", t("waiting.countdown", { seconds })),
      wish && h("small", "", wish),
    ]);
    // A hub of the first release has no `patient`, and cannot wait.
    const offered = Boolean(patient) && seat !== null && (!mine || (all && seconds < NEARLY_OVER));
    const start = people.length > 1 ? "quick.stopWaiting" : "quick.startNow";
    paint(this.#choice, [offered, all, start], () => [
      offered && primary(t("quick.wait"), () => this.#app.send("wait"), { "data-key": "wait" }),
      mine &&
        all &&
        button(t(start), () => this.#app.send("wait", { on: false }), { "data-key": offered ? "start" : "wait" }),
    ]);
  }
}

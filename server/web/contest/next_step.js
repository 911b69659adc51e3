// The top of the desk: what the evening is waiting for, and the button that moves it on.
/** @import { App } from "../core/app.js" */
/** @import { Roster } from "./roster.js" */
import { button, confirm, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { list, t } from "../core/i18n.js";
import { createContest } from "./own_contests.js";
import { act } from "./page.js";
import { singles } from "./people_tools.js";
import { breakText } from "./words.js";

const MOST_NAMED = 6;

/** @param {string[]} names */
const some = (names) =>
  list(
    names.length > MOST_NAMED
      ? [...names.slice(0, MOST_NAMED), t("desk.others", { count: names.length - MOST_NAMED })]
      : names,
  );

export class NextStep {
  #words = h("div", { class: "stack", role: "status" });
  #countdown = h("p", "countdown");
  #buttons = h("div", "stack");
  node = h("section", "paper own-part", this.#words, this.#countdown, this.#buttons);
  #app;
  #roster;

  /** @param {App} app @param {Roster} first */
  constructor(app, first) {
    this.#app = app;
    this.#roster = first;
  }

  draw(roster = this.#roster) {
    this.#roster = roster;
    const { contest } = roster;
    const { phase, round, format, tables } = contest;
    const ready = roster.ready.length;
    const needed = roster.melee && round === 0 ? 4 : 2;
    const unpaired = phase !== "over" && round < format.rounds ? singles(roster) : [];
    const sentences = [
      {
        entering: t(roster.melee ? "desk.readyPeople" : "desk.readyPairs", { count: ready }),
        between: t("desk.roundOver", { round }),
        playing: t("desk.stillPlaying", { count: tables.filter(({ over }) => !over).length, total: tables.length }),
        over: t("desk.over"),
      }[phase],
      phase === "entering" && ready < needed && t(roster.melee ? "desk.needPeople" : "desk.needPairs"),
      unpaired.length > 0 && t("desk.unpaired", { name: some(unpaired.map(({ entrant }) => roster.entrant(entrant))) }),
    ];
    paint(this.#words, sentences, () => sentences.map((text, n) => text && h(n ? "p" : "h2", "", text)));
    this.#countdown.textContent = breakText(contest, this.#app.client.now());
    const mayStart = ["entering", "between"].includes(phase) && ready >= needed;
    const mayPair = unpaired.filter(({ alone }) => alone).length > 1;
    paint(this.#buttons, [mayStart, mayPair, round, phase], () => [
      mayPair && button(t("desk.pairThem"), () => this.#pairThoseAlone()),
      mayStart && primary(t("desk.start", { round: round + 1 }), () => this.#start(round + 1)),
      phase === "over" && primary(t("contests.again"), () => createContest(this.#app, this.#roster.contest)),
    ]);
  }

  /** In the order in which they came. */
  async #pairThoseAlone() {
    const alone = singles(this.#roster).filter(({ alone }) => alone);
    while (alone.length > 1) {
      const [one, other] = alone.splice(0, 2);
      if (!(await act(this.#app, "contest_pair", { entrant: one.entrant, other: other.entrant }))) return;
    }
  }

  /** A draw cannot be undone, so whoever it would leave out or wait for is named first. @param {number} round */
  #start(round) {
    const roster = this.#roster;
    const unpaired = singles(roster).map(({ entrant }) => roster.entrant(entrant));
    const away = roster.ready.flatMap((row) => row.away ?? []).map((player) => roster.person(player));
    const warnings = [
      unpaired.length > 0 && t("desk.unpaired", { name: some(unpaired) }),
      away.length > 0 && t("desk.notHere", { name: some(away) }),
    ].filter(Boolean);
    const start = () => act(this.#app, "contest_round", { round });
    if (warnings.length === 0) start();
    else confirm(t("desk.start", { round }), warnings.join(" "), t("desk.startAnyway"), start);
  }
}

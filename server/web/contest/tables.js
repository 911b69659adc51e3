// A round's tables, with their scores. Earlier rounds can be looked at too.
/** @import { App } from "../core/app.js" */
/** @import { ContestTableFacts } from "../net/types.js" */
/** @import { Contest } from "./following.js" */
/** @import { Roster } from "./roster.js" */
import { select } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { paintEach } from "./page.js";
import { tableStatus } from "./words.js";

/** @typedef {ReturnType<typeof tableCard>} TableCard */

/** All that is drawn of a table. @param {Roster} roster @param {ContestTableFacts} table */
export function tableCard(roster, table) {
  const { room, game, over, totals, forfeits, awaited } = table;
  // Between pairs a forfeit leaves no score.
  const scored = (game || table.corrected) && !(forfeits && !roster.melee);
  return {
    number: table.table,
    room,
    game,
    over,
    teams: [0, 1].map((team) => roster.team(table, team)),
    totals: scored ? totals : null,
    status: tableStatus(roster, table),
    slow: Boolean(awaited),
  };
}

/** @param {TableCard} card */
export const cardParts = ({ number, teams, totals, status, over, slow }) => [
  h("b", { class: "number", title: t("contest.table", { table: number }) }, num(number)),
  h(
    "div",
    "sides",
    teams.map((team, n) =>
      h(
        "p",
        over && totals && totals[n] > totals[1 - n] ? "won" : "",
        h("span", "", team),
        totals && h("b", "", num(totals[n])),
      ),
    ),
    h("small", slow ? "slow" : "", status),
  ),
];

export class RoundTables {
  #heading = h("header");
  #list = h("ul", "round-tables");
  #bye = h("p", "bye");
  node = h("section", "of-round", this.#heading, this.#list, this.#bye);
  /** The earlier round that the reader chose. @type {Contest | null} */
  #earlier = null;
  /** @type {Roster | null} */
  #roster = null;
  #app;
  #action;

  /** @param {App} app @param {(card: TableCard, round: number) => HTMLElement | false} action */
  constructor(app, action) {
    this.#app = app;
    this.#action = action;
  }

  /** @param {number} round @param {number} number */
  table(round, number) {
    return [this.#roster?.contest, this.#earlier].find((each) => each?.round === round)?.tables[number - 1];
  }

  /** @param {Roster} roster */
  draw(roster) {
    const [before, latest] = [this.#roster?.contest, roster.contest];
    this.#roster = roster;
    if (before && before.round !== latest.round) this.#earlier = null;
    if (this.#earlier && JSON.stringify(before?.amendments) !== JSON.stringify(latest.amendments))
      this.#choose(this.#earlier.round);
    const { round, tables, bye } = this.#earlier ?? latest;
    this.node.hidden = round === 0;
    /** @type {[number, string][]} */
    const rounds = Array.from({ length: latest.round }, (_, n) => [n + 1, t("contest.round", { round: n + 1 })]);
    paint(this.#heading, [round, latest.round], () => [
      h("h2", "", t("contest.tables")),
      rounds.length > 1 && select(t("contest.whichRound"), rounds, round, (chosen) => this.#choose(chosen)),
    ]);
    // A card's action may depend on whether the reader is playing.
    const cards = tables.map((table) => ({ ...tableCard(roster, table), round, playing: latest.you.room }));
    paintEach(this.#list, "li", cards, (card) => [...cardParts(card), this.#action(card, round)]);
    this.#bye.textContent = bye ? t("contest.bye", { name: roster.entrant(bye) }) : "";
  }

  /** @param {number} round */
  async #choose(round) {
    const latest = this.#roster?.contest;
    if (!latest) return;
    this.#earlier = round === latest.round ? null : await this.#app.send("contest", { contest: latest.contest, round });
    if (this.#roster) this.draw(this.#roster);
  }
}

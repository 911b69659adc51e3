// Who is who in a contest, in words.
/** @import { ContestTableFacts, StandingRow } from "../net/types.js" */
/** @import { Contest } from "./following.js" */
import { isolate, num, t } from "../core/i18n.js";
import { personName, withProgram } from "../core/wording.js";

const A_DAY = 86_400_000;

/** The number on an entrant's card, in the order of entry. @param {string} entrant */
export const entryNumber = (entrant) => Number(entrant.slice(1));

/** @param {number} wins */
export const winsText = (wins) => (wins % 1 ? `${wins > 1 ? num(Math.floor(wins)) : ""}½` : num(wins));

export class Roster {
  /** @type {Map<string, string>} */
  #names = new Map();
  /** @type {Map<string, StandingRow>} */
  #rows = new Map();

  /** @param {Contest} contest */
  constructor(contest) {
    this.contest = contest;
    this.melee = contest.format.entry === "melee";
    const entered = contest.standings.flatMap(({ players, names, entrant }) =>
      players.map((player, n) => ({ player, name: personName(names[n]), entrant })),
    );
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { name } of entered) counts.set(name.toUpperCase(), (counts.get(name.toUpperCase()) ?? 0) + 1);
    for (const { player, name } of contest.people) this.#names.set(player, personName(name));
    for (const { player, name, entrant } of entered) {
      const hasNamesake = (counts.get(name.toUpperCase()) ?? 0) > 1;
      this.#names.set(player, hasNamesake ? `${name} (${num(entryNumber(entrant))})` : name);
    }
    for (const row of contest.standings) this.#rows.set(row.entrant, row);
  }

  /** Ready to go into a sentence. Null is a bot. @param {string | null} player */
  person(player) {
    return player ? isolate(withProgram(this.#names.get(player) ?? "", this.isProgram(player))) : t("contest.bot");
  }

  /** @param {string} player */
  isProgram(player) {
    return Boolean(this.contest.programs?.includes(player));
  }

  /** @param {string | null} entrant */
  row(entrant) {
    return this.#rows.get(entrant ?? "");
  }

  /** @param {(string | null)[]} players */
  people([one, other]) {
    if (other === undefined) return this.person(one);
    return one || other ? t("team.pair", { one: this.person(one), other: this.person(other) }) : t("contest.bots");
  }

  /** @param {string | null} entrant */
  entrant(entrant) {
    const row = this.row(entrant);
    return row?.title ? this.#title(row) : this.people(row?.players ?? [null, null]);
  }

  /** @param {ContestTableFacts} table @param {number} team */
  team({ entrants, seats }, team) {
    const row = this.melee ? undefined : this.row(entrants[team]);
    return row?.title ? this.#title(row) : this.people([seats[team], seats[team + 2]]);
  }

  /** A title must not hide a program. @param {StandingRow} row */
  #title({ title = "", players }) {
    return isolate(
      withProgram(
        title,
        players.some((player) => this.isProgram(player)),
      ),
    );
  }

  /** @param {StandingRow} row */
  isComplete(row) {
    return this.melee || row.players.length === 2;
  }

  /** In the order of entry. */
  get entries() {
    return [...this.contest.standings].sort((a, b) => entryNumber(a.entrant) - entryNumber(b.entrant));
  }

  /** Without those who never played and are not about to, and numbered without them. */
  get ranking() {
    return this.contest.standings
      .filter((row) => !row.undrawn || (this.isComplete(row) && !row.withdrawn && this.contest.phase !== "over"))
      .map((row, place) => ({ ...row, rank: place + 1 }));
  }

  /** Those whom the next draw would take. */
  get ready() {
    return this.entries.filter((row) => !row.withdrawn && this.isComplete(row));
  }

  get endsWithOneFewer() {
    return this.contest.round > 0 && this.ready.length <= 2;
  }

  /** Results can be corrected, and entrants brought back, until a day after the end. @param {number} now */
  mayCorrect(now) {
    const { ended } = this.contest;
    return ended === null || now - ended < A_DAY;
  }

  /** Whether any round has been counted. */
  get hasResults() {
    return this.contest.standings.some(({ scores }) => scores.length > 0);
  }

  /** By entrant, the kinds of amendment that organisers have made to its results. */
  amended() {
    /** @type {Map<string, string[]>} */
    const kinds = new Map();
    for (const { kind, entrants } of this.contest.amendments)
      for (const entrant of entrants) kinds.set(entrant, [...(kinds.get(entrant) ?? []), kind]);
    return kinds;
  }
}

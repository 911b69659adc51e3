// The standings, or before any result the list of entries; the podium; and what organisers have amended.
/** @import { Roster } from "./roster.js" */
import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { downloadText } from "../community/download.js";
import { button } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, num, t } from "../core/i18n.js";
import { personLink } from "../people/person_link.js";
import { resultsCsv } from "./csv.js";
import { paintEach } from "./page.js";
import { entryNumber, winsText } from "./roster.js";
import { amendmentText } from "./words.js";

/** What is said under an entrant's name. @param {Roster} roster @param {Roster["ranking"][number]} row @param {string[]} [kinds] Of its amendments. */
export const entrantNotes = (roster, row, kinds = []) =>
  inRow([
    Boolean(row.title) && roster.people(row.players),
    row.withdrawn && t("contest.withdrawn"),
    !row.withdrawn && !roster.isComplete(row) && t(row.alone ? "contest.wantsPartner" : "contest.awaitsPartner"),
    kinds.includes("correction") && t("contest.corrected"),
    kinds.includes("substitution") && t("contest.withSubstitute"),
  ]);

/** One name, or a pair's two, each of which opens its player's card. @param {{player: string, name: string}[]} people */
function peopleLinks(people) {
  const [one, other] = people.map(({ player, name }) => personLink(player, name));
  const [before, between, after] = t("team.pair", { one: "\n", other: "\n" }).split("\n");
  return other ? [before, one, between, other, after] : [one];
}

export class Standings {
  #heading = h("h2");
  #head = h("tr");
  #body = h("tbody");
  #table = h("table", "standings", h("thead", "", this.#head), this.#body);
  #empty = h("p", "quiet", t("contest.nobodyYet"));
  #amendments = h("ul", "amendments");
  #saving = h("div", "actions");
  node = h("section", "paper results", this.#heading, this.#empty, this.#table, this.#amendments, this.#saving);
  /** @type {Roster | null} */
  #roster = null;

  constructor() {
    const save = () => this.#roster && downloadText(...resultsCsv(this.#roster), "text/csv;charset=utf-8");
    this.#saving.append(
      button([icon("sheet"), t("contest.print")], () => print()),
      button([icon("download"), t("contest.saveCsv")], save),
    );
  }

  /** @param {Roster} roster */
  draw(roster) {
    this.#roster = roster;
    const { contest, hasResults } = roster;
    const rows = hasResults ? roster.ranking : roster.entries.filter((row) => !(row.withdrawn && row.undrawn));
    const rounds = hasResults ? rows[0].scores.map((_, n) => n + 1) : [];
    const title = contest.phase === "over" ? "contest.results" : "contest.standings";
    this.#heading.textContent = hasResults ? t(title) : t("contest.entries", { count: rows.length });
    this.#empty.hidden = rows.length > 0;
    this.#table.hidden = rows.length === 0;
    this.#table.classList.toggle("entries", !hasResults);
    this.#saving.hidden = !hasResults;
    /** @param {string} text @param {string} [kind] */
    const column = (text, kind) => h("th", { scope: "col", class: kind }, text);
    paint(this.#head, [rounds, roster.melee], () => [
      column(t(hasResults ? "contest.rank" : "contest.number")),
      column(t(roster.melee ? "contest.player" : "contest.pair"), "who"),
      ...rounds.map((round) => column(t("contest.roundShort", { round }), "detail")),
      hasResults && column(t("contest.wins")),
      hasResults && column(t("contest.points")),
    ]);
    const amended = roster.amended();
    const lines = rows.map((row) => ({
      place: hasResults ? row.rank : entryNumber(row.entrant),
      title: row.title && roster.entrant(row.entrant),
      people: row.players.map((player) => ({ player, name: roster.person(player) })),
      notes: entrantNotes(roster, { ...row, title: undefined }, amended.get(row.entrant)),
      mine: row.entrant === contest.you.entrant,
      result: hasResults && { scores: row.scores, wins: row.wins, points: row.points },
    }));
    paintEach(this.#body, "tr", lines, ({ place, title, people, notes, mine, result }) => [
      h("td", "", num(place)),
      h(
        "th",
        { scope: "row", class: mine ? "who mine" : "who" },
        title || peopleLinks(people),
        title && h("small", "", peopleLinks(people)),
        notes && h("small", "", notes),
      ),
      ...(result ? result.scores.map((score) => h("td", "detail", num(score))) : []),
      result && h("td", "", winsText(result.wins)),
      result && h("td", "total", num(result.points)),
    ]);
    const amendments = contest.amendments.map((change) => amendmentText(roster, change));
    paintEach(this.#amendments, "li", amendments, (text) => text);
  }
}

/** The first three who stayed. @param {Roster} roster */
export function podium(roster) {
  const first = roster.ranking.filter(({ withdrawn }) => !withdrawn).slice(0, 3);
  const steps = first.map(({ rank, entrant, players, names, points }) =>
    h(
      "li",
      `step-${rank}`,
      h(
        "span",
        "faces",
        players.map((player, n) => avatar({ player, name: names[n], program: roster.isProgram(player) })),
      ),
      h("b", "", roster.entrant(entrant)),
      h("span", "block", h("i", "", num(rank)), t("contest.pointsOf", { points })),
    ),
  );
  return steps.length > 0 && h("ol", "podium", steps);
}

// The desk's list of who has entered and who is here, and what an organiser can do about each.
/** @import { App } from "../core/app.js" */
/** @import { StandingRow } from "../net/types.js" */
/** @import { Roster } from "./roster.js" */
import { button, confirm, dialog, field, iconButton, select, toggle } from "../core/controls.js";
import { h } from "../core/dom.js";
import { inRow, isolate, num, t } from "../core/i18n.js";
import { MAX_TITLE } from "./format_fields.js";
import { act, paintEach } from "./page.js";
import { entryNumber } from "./roster.js";
import { entrantNotes } from "./standings.js";
import { textForm } from "./text_form.js";

/** Entrants who lack a partner. @param {Roster} roster */
export const singles = (roster) => roster.entries.filter((row) => !row.withdrawn && !roster.isComplete(row));

export class People {
  #heading = h("h2");
  #count = h("small");
  #list = h("ul", "people");
  node = h("section", "paper", h("header", "", this.#heading, this.#count), this.#list);
  /** @type {Roster | null} */
  #roster = null;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Roster} roster */
  draw(roster) {
    this.#roster = roster;
    const { people, organisers } = roster.contest;
    const active = roster.entries.filter(({ withdrawn }) => !withdrawn);
    const [all, away] = [active.flatMap((row) => row.players), active.flatMap((row) => row.away ?? [])];
    this.#heading.textContent = t("contest.entries", { count: active.length });
    this.#count.textContent =
      all.length > 0 ? t("desk.here", { here: all.length - away.length, count: all.length }) : "";
    /** @param {string[]} players */
    const role = (players) => players.some((player) => organisers.includes(player)) && t("desk.organiser");
    const entrants = [...active, ...roster.entries.filter(({ withdrawn }) => withdrawn)].map((row) => ({
      key: row.entrant,
      number: num(entryNumber(row.entrant)),
      people: row.players.map((player) => ({ name: roster.person(player), here: !row.away?.includes(player) })),
      notes: inRow([
        row.title ? isolate(row.title) : "",
        entrantNotes(roster, { ...row, title: "" }),
        role(row.players),
      ]),
    }));
    const others = people
      .filter(({ player, helping }) => helping || organisers.includes(player))
      .map(({ player, here, helping }) => ({
        key: player,
        number: "",
        people: [{ name: roster.person(player), here }],
        notes: inRow([role([player]), helping && t("desk.helper")]),
      }));
    paintEach(this.#list, "li", [...entrants, ...others], ({ key, number, people, notes }) => [
      h("span", "number", number),
      h("div", "", people.map(presence), notes && h("small", "", notes)),
      key !== organisers[0] &&
        iconButton("menu", inRow([t("host.manage"), ...people.map(({ name }) => name)]), () => this.#manage(key), {
          "data-key": key,
        }),
    ]);
  }

  /** @param {string} key An entrant, or a player who is in none. */
  #manage(key) {
    const [app, roster] = [this.#app, this.#roster];
    if (!roster) return;
    const row = roster.row(key);
    const { organisers } = roster.contest;
    /** @param {string} player */
    const appointment = (player) =>
      player !== organisers[0] &&
      toggle(t("desk.appoint", { name: roster.person(player) }), organisers.includes(player), async (on) => {
        if (!(await act(app, "contest_organiser", { player, on }))) node.close();
      });
    /** @param {Promise<boolean>} request */
    const done = async (request) => (await request) && node.close();
    const node = dialog(
      row ? roster.entrant(key) : roster.person(key),
      row &&
        textForm(
          t(roster.melee ? "desk.shownAs" : "desk.pairName"),
          row.title ?? "",
          MAX_TITLE,
          t("desk.save"),
          (title) => done(act(app, "contest_entrant", { entrant: key, title })),
        ),
      (row?.players ?? [key]).map(appointment),
      row && entrantTools(app, roster, row, done),
    );
  }
}

/** @param {{name: string, here: boolean}} person */
const presence = ({ name, here }) =>
  h(
    "span",
    here ? "person here" : "person",
    name,
    h("span", "unseen", ` (${t(here ? "desk.isHere" : "seat.offline")}) `),
  );

/** @param {App} app @param {Roster} roster @param {StandingRow} row @param {(request: Promise<boolean>) => unknown} done */
function entrantTools(app, roster, row, done) {
  const { entrant, withdrawn, undrawn, players } = row;
  const bringBack = button(t("desk.bringBack"), () => done(act(app, "contest_entrant", { entrant, back: true })));
  if (roster.contest.phase === "over")
    return withdrawn && roster.mayCorrect(app.client.now()) && h("div", "actions", bringBack);
  const others = singles(roster).filter((other) => other.entrant !== entrant);
  /** @type {[string, string][]} */
  const partners = [
    ["", t("desk.choose")],
    ...others.map((other) => /** @type {[string, string]} */ ([other.entrant, roster.entrant(other.entrant)])),
  ];
  /** @param {string} other */
  const pair = (other) => other && done(act(app, "contest_pair", { entrant, other }));
  const last = roster.endsWithOneFewer && roster.isComplete(row);
  const warning = [t("desk.withdrawWarning", { name: roster.entrant(entrant) }), last && t("entry.withdrawEnds")];
  const withdraw = () =>
    confirm(t("desk.withdraw"), warning.filter(Boolean).join(" "), t("desk.withdraw"), () =>
      done(act(app, "contest_withdraw", { entrant })),
    );
  return [
    !withdrawn &&
      !roster.isComplete(row) &&
      others.length > 0 &&
      field(t("desk.pairWith"), select(t("desk.pairWith"), partners, "", pair)),
    h(
      "div",
      "actions",
      undrawn && players.length === 2 && button(t("desk.part"), () => done(act(app, "contest_part", { entrant }))),
      withdrawn ? bringBack : button(t("desk.withdraw"), withdraw),
    ),
  ];
}

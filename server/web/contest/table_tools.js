// What an organiser can do to one table.
/** @import { App } from "../core/app.js" */
/** @import { ContestTableFacts, Requests } from "../net/types.js" */
/** @import { Roster } from "./roster.js" */
import { button, confirm, dialog, field, primary, select, toggle } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { list, t } from "../core/i18n.js";
import { act } from "./page.js";
import { cardParts, tableCard } from "./tables.js";

/**
 * Opens the table's window, and returns the function that keeps it up to date.
 * @param {App} app @param {number} round @param {number} number
 */
export function tableDialog(app, round, number) {
  const [summary, tools] = [h("div", "table-summary"), h("div", "menu")];
  const node = dialog(t("fixture.title", { round, table: number }), summary, tools);
  const place = { round, table: number };
  /** @param {string} label @param {() => unknown} press */
  const item = (label, press) =>
    button(label, () => {
      node.close();
      press();
    });
  /** @param {Requests["contest_table"]["action"]} action */
  const order = (action) => () => act(app, "contest_table", { ...place, action });
  /** @param {string} label @param {string} warning @param {() => unknown} proceed */
  const careful = (label, warning, proceed) => item(label, () => confirm(label, warning, label, proceed));

  /** @param {Roster} roster @param {ContestTableFacts} table */
  return (roster, table) => {
    const card = tableCard(roster, table);
    paint(summary, card, () => cardParts(card));
    const { over, game, room, paused, ending, seats, replaceable = [] } = table;
    const { you } = roster.contest;
    const absent = absentTeams(roster, table);
    const warning = forfeitWarning(roster, table, absent);
    const mayCorrect = over && roster.mayCorrect(app.client.now());
    paint(tools, [over, game, paused, ending, seats, replaceable, absent, warning, table.corrected], () => [
      !over && !game && item(t("desk.startTable"), order("start")),
      ...replaceable.map((seat) =>
        item(t("desk.replace", { name: roster.person(seats[seat]) }), () =>
          substituteDialog(app, roster, { ...place, seat }, seats[seat]),
        ),
      ),
      !over && game && item(t(paused ? "desk.resume" : "desk.pause"), order(paused ? "resume" : "pause")),
      !over && game && !ending && careful(t("desk.endTable"), t("desk.endTableWarning"), order("end")),
      absent.length > 0 && careful(t("desk.forfeit"), warning, order("forfeit")),
      !over && !you.room && item(t("home.watch"), () => app.go(`watch=${room}`)),
      mayCorrect && item(t("desk.correct"), () => correctionDialog(app, roster, round, table)),
      over && game && card.totals && !you.room && item(t("review.title"), () => app.go(`review=${game}`)),
    ]);
  };
}

/** Who could be made to forfeit. In a mêlée that is all the table or nobody. @param {Roster} roster @param {ContestTableFacts} table */
function absentTeams(roster, table) {
  const { seats, absent = [] } = table;
  /** @param {number[]} places */
  const noneCame = (places) =>
    places.some((seat) => seats[seat]) && places.every((seat) => !seats[seat] || absent.includes(seat));
  if (roster.melee && !noneCame([0, 1, 2, 3])) return [];
  return [0, 1].filter((team) => noneCame([team, team + 2]));
}

/** @param {Roster} roster @param {ContestTableFacts} table @param {number[]} teams */
function forfeitWarning(roster, table, teams) {
  const warning = t("desk.forfeitWarning", { name: list(teams.map((team) => roster.team(table, team))) });
  const going = table.entrants.filter((_, place) => teams.includes(place % 2));
  const left = roster.ready.filter(({ entrant }) => !going.includes(entrant));
  const { round, format } = roster.contest;
  return left.length < 2 && round < format.rounds ? `${warning} ${t("entry.withdrawEnds")}` : warning;
}

/** Those who are here and have had no seat in this round. @param {Roster} roster */
function freePeople({ contest: { tables, amendments, standings, people, round } }) {
  const subs = amendments.flatMap((each) =>
    each.round === round && "player" in each ? [each.player, each.replaces] : [],
  );
  const busy = new Set([...tables.flatMap(({ seats }) => seats), ...subs]);
  const entered = standings.flatMap(({ players, away = [] }) => players.filter((player) => !away.includes(player)));
  const others = people.filter(({ here }) => here);
  const [helpers, rest] = [others.filter(({ helping }) => helping), others.filter(({ helping }) => !helping)];
  return [...helpers.map(({ player }) => player), ...entered, ...rest.map(({ player }) => player)].filter(
    (player) => !busy.has(player),
  );
}

/** @param {App} app @param {Roster} roster @param {{round: number, table: number, seat: number}} place @param {string | null} absent */
function substituteDialog(app, roster, place, absent) {
  const title = t("desk.replace", { name: roster.person(absent) });
  const free = freePeople(roster);
  if (free.length === 0) return dialog(title, h("p", "", t("desk.noSubstitute")));
  let [player, stays] = [free[0], false];
  const staying = toggle(t("desk.stays"), false, (on) => {
    stays = on;
  });
  /** @param {string} chosen */
  const choose = (chosen) => {
    player = chosen;
    const paired = roster.contest.standings.some(({ players }) => players.length === 2 && players.includes(chosen));
    staying.hidden = roster.melee || paired || place.round === roster.contest.format.rounds;
  };
  choose(player);
  /** @type {[string, string][]} */
  const choices = free.map((each) => [each, roster.person(each)]);
  const send = () => {
    node.close();
    act(app, "contest_substitute", { ...place, player, stays: stays && !staying.hidden });
  };
  const node = dialog(
    title,
    h("p", "", t("desk.substituteAbout")),
    field(t("desk.substitute"), select(t("desk.substitute"), choices, player, choose)),
    staying,
    h("div", "actions", primary(t("desk.giveSeat"), send)),
  );
  return node;
}

/** Digits of any script, as people type them. Null if it is no total. @param {string} text */
function totalIn(text) {
  const digits = text.replace(/\s/g, "").replace(/[۰-۹٠-٩]/g, (digit) => String(digit.charCodeAt(0) % 16));
  return /^\d{1,5}$/.test(digits) ? Number(digits) : null;
}

/** @param {App} app @param {Roster} roster @param {number} round @param {ContestTableFacts} table */
function correctionDialog(app, roster, round, table) {
  const inputs = table.totals.map((total) => {
    const input = h("input", { type: "text", inputmode: "numeric", dir: "ltr", required: true, value: total });
    input.addEventListener("input", () =>
      input.setCustomValidity(totalIn(input.value) === null ? t("desk.wholeNumber") : ""),
    );
    return input;
  });
  /** @param {[number, number] | null} totals */
  const send = async (totals) =>
    (await act(app, "contest_correct", { round, table: table.table, totals })) && node.close();
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const [one, other] = inputs.map((input) => totalIn(input.value) ?? 0);
    send([one, other]);
  };
  const form = h(
    "form",
    { class: "correction", onsubmit },
    inputs.map((input, team) => field(roster.team(table, team), input)),
    h("small", "", t("desk.correctAbout")),
    h(
      "div",
      "actions",
      table.corrected && button(t("desk.uncorrect"), () => send(null)),
      h("button", "button primary", t("desk.save")),
    ),
  );
  const node = dialog(t("desk.correct"), form);
}

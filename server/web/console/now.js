// What is going on now, and over the last day.
/** @import { ContestNow, OverviewReply, TableNow, Tally } from "../net/types.js" */
/** @import { Operator } from "./operator.js" */
import { lineChart } from "../community/charts.js";
import { figureList, loading } from "../community/loading.js";
import { button, confirm } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, isolate, num, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { gameName, personName } from "../core/wording.js";
import { lineForm, rowList, section } from "./parts.js";
import { nameButton } from "./player_file.js";
import { timeText } from "./words.js";

const ASK_EVERY = 3000;

/** @param {Operator} operator @param {AbortSignal} signal */
export function nowPage(operator, signal) {
  const [figures, charts, tables, contests, players, hubs] = [
    h("div", "", loading()),
    h("div", "charts"),
    h("div"),
    h("div"),
    h("div", "names"),
    h("div"),
  ];
  /** @param {OverviewReply} overview */
  const draw = ({ census, day }) => {
    const { tally } = census;
    paint(figures, { ...tally, at: 0 }, () => figureList(measures().map(([label, of]) => [label, num(of(tally))])));
    paint(charts, [day, { ...tally, at: 0 }], () => dayCharts([...day, tally]));
    paint(tables, census.tables, () => rowList(census.tables.map((table) => tableRow(operator, table))));
    paint(contests, census.contests, () => rowList(census.contests.map((contest) => contestRow(operator, contest))));
    paint(players, census.players, () =>
      census.players.length ? census.players.map((player) => nameButton(operator, player)) : rowList([]),
    );
    paint(hubs, census.hubs, () =>
      rowList(
        census.hubs.map(({ hub, started, connections, rooms, bot_load, bot_queue }) => ({
          about: inRow([hub, t("console.since", { time: timeText(started) })]),
          note: t("console.hubLoad", { connections, rooms, load: bot_load, queued: bot_queue }),
        })),
      ),
    );
  };
  const refresh = async () => {
    const overview = await operator.ask("admin_overview", {});
    if (overview) draw(overview);
  };
  operator.keepFresh(refresh, signal);
  every(ASK_EVERY, signal, () => document.hidden || refresh());
  const byCode = lineForm(t("console.room"), 2048, t("console.close"), async (room) => askToClose(operator, room));
  return [
    h(
      "div",
      "column",
      section(t("console.now"), figures),
      section(t("console.tables"), tables, byCode),
      section(t("console.contests"), contests),
      section(t("console.players"), players),
    ),
    h("div", "column", section(t("console.day"), charts), section(t("console.hubs"), hubs)),
  ];
}

/** @returns {[string, (tally: Tally) => number][]} */
const measures = () => [
  [t("console.players"), ({ players }) => players],
  [t("console.games"), ({ games }) => games],
  [t("console.moves"), ({ moves }) => moves],
  [t("console.botLoad"), ({ bot_load }) => bot_load],
];

/** @param {Tally[]} day */
function dayCharts(day) {
  const times = day.map(({ at }) => timeText(at, { hour: "numeric", minute: "2-digit", hourCycle: "h23" }));
  return measures().map(([name, of]) => {
    const values = day.map(of);
    const label = inRow([name, t("console.peak", { count: Math.max(...values) })]);
    return h("div", "", h("h3", "", label), lineChart(label, times, [{ name, values }], { most: 4 }));
  });
}

/** The lists move as they are read, so it says which. @param {Operator} operator @param {string} room @param {string[]} [names] */
function askToClose(operator, room, names = []) {
  const question = `${inRow([room, ...names].map(isolate))}. ${t("console.closeHelp")}`;
  confirm(t("console.close"), question, t("console.close"), () => operator.act({ act: "close", room }));
}

/** @param {Operator} operator @param {string} code @param {string[]} names */
const closeButton = (operator, code, names) =>
  button(t("console.close"), () => askToClose(operator, code, names), {
    "data-key": code,
    "aria-label": inRow([t("console.close"), code]),
  });

/** @param {Operator} operator @param {ContestNow} contest */
const contestRow = (operator, { contest, name, round, rounds, entrants, playing, organisers }) => ({
  about: h(
    "span",
    "names",
    h("a", { href: `#contest=${contest}`, target: "_blank", dir: "auto" }, name),
    organisers.map((person) => nameButton(operator, person)),
  ),
  note: inRow([
    contest,
    t("console.round", { round, rounds }),
    t("console.entries", { count: entrants }),
    playing && t("console.playing"),
  ]),
  actions: closeButton(operator, contest, [name]),
});

/** @param {Operator} operator @param {TableNow} table */
function tableRow(operator, { room, public: listed, phase, options, totals, people, spectators }) {
  const stage = phase === "waiting" ? t("waiting.title") : `${num(totals[0])} – ${num(totals[1])}`;
  return {
    about: h(
      "span",
      "names",
      people.map((person) => nameButton(operator, person)),
    ),
    note: inRow([
      room,
      gameName(options),
      t(listed ? "console.public" : "console.private"),
      stage,
      phase === "playing" && t("console.playing"),
      spectators > 0 && t("tag.watching", { count: spectators }),
    ]),
    actions: closeButton(
      operator,
      room,
      people.map(({ name }) => personName(name)),
    ),
  };
}

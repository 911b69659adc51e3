// One day's Daily: the way in, the result, and its board.
/** @import { App, Screen } from "../core/app.js" */
/** @import { DayReply, GameRecord } from "../net/types.js" */
import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { dealChart } from "../community/charts.js";
import { dayPicker, moment } from "../community/dates.js";
import { askOrShowRefusal, figureList, latestSignal, loading } from "../community/loading.js";
import { onNewDay } from "../community/new_day.js";
import { rankingTable } from "../community/ranking.js";
import { button, pageHeader, primary } from "../core/controls.js";
import { h, paint, sleep } from "../core/dom.js";
import { inRow, num, signed, t } from "../core/i18n.js";
import { route } from "../core/router.js";
import { copy, sharedAddress } from "../dialogs/invite.js";
import { fairnessBadge } from "../fair/badge.js";
import { check } from "../fair/check.js";
import { requestKey } from "../net/client.js";

// Pauses before asking again for the expert's score. It can take minutes on a busy hub, or never come.
const POLL_PAUSES = [500, 1000, 2000, 3000, 5000, 10_000, 20_000, 30_000, 60_000];

/** @type {Screen} */
export default function dailyScreen(app, until, argument) {
  const picker = h("div", "across");
  const panel = h("section", "paper day", loading());
  const rows = h("div", "", loading());
  const board = h("section", { class: "paper", hidden: true }, h("h2", "", t("daily.board")), rows);
  const nextSignal = latestSignal(until);
  /** The day to stay on when the day turns: one that was already past when the reader chose it. @type {string | undefined} */
  let kept = argument || undefined;

  /** @param {string} [date] */
  const show = async (date) => {
    const signal = nextSignal();
    const chosen = date;
    app.replace(date ? `daily=${date}` : "daily");
    for (const pause of POLL_PAUSES) {
      const day = await askOrShowRefusal(app, signal, panel, "day", { day: date });
      if (!day) return;
      date = day.day;
      kept = chosen === day.today ? undefined : chosen;
      const record = await recordOf(app, signal, day);
      if (signal.aborted) return;
      paint(picker, [date, day.today], () => dayPicker(day, show));
      paint(panel, day, () => [
        ...(day.state === "finished" ? result(app, day, record) : introduction(app, day)),
        day.bots_changed && h("small", "footnote", t("daily.botsChanged")),
      ]);
      const ranking = await askOrShowRefusal(app, signal, rows, "board", { board: "daily", day: date, count: 5 });
      if (!ranking) return;
      board.hidden = false;
      const all = h("a", { class: "button", href: `#boards=${date}`, "data-key": "all" }, t("boards.title"));
      paint(rows, ranking, () => [rankingTable(app, ranking), h("div", "actions", all)]);
      // A game that has just ended is still `playing` until it is counted.
      if (day.state !== "playing" && (day.state !== "finished" || day.expert)) return;
      await sleep(pause);
    }
  };

  onNewDay(app.client, until, () => show(kept));
  show(kept);
  return h("div", "page community two", pageHeader(app, t("daily.title")), picker, panel, board);
}

/**
 * The reader's game of a closed day, so that its deals can be checked on a device that did not see them.
 * @param {App} app @param {AbortSignal} signal @param {DayReply} day
 */
async function recordOf(app, signal, { state, closed, game }) {
  if (state !== "finished" || !closed || !game) return undefined;
  const reply = await app.client.ask("game", { game }, () => !signal.aborted).catch(() => null);
  return reply?.record;
}

/** Begins today's ranked attempt, though the page may still show the day before. @param {App} app */
async function playToday(app) {
  const now = await app.send("day");
  // With no day named the hub takes today, unless yesterday's attempt is unfinished.
  if (now && route().name === "daily") await app.enter("daily", now.day === now.today ? {} : { day: now.today });
}

/** @param {App} app @param {DayReply} day */
const playButton = (app, { day, closed, state }) =>
  (closed && state === "finished" ? button : primary)(
    t(closed ? "daily.practise" : state === "playing" ? "home.continue" : "daily.play"),
    () => (closed || state === "playing" ? app.enter("daily", { day, key: requestKey() }) : playToday(app)),
  );

/** @param {App} app @param {DayReply} day */
function introduction(app, day) {
  const fan = ["JH", "9H", "AH"].map((card, i) => h("span", { class: "card", "--at": i - 1 }, cardFace(card)));
  const playable = day.closed || day.day === day.today || day.state === "playing";
  const time = moment(day.closes);
  let terms = t(playable ? "daily.terms" : "daily.tooLate", { time });
  if (playable && app.client.me?.program) terms = t("tag.unrankedProgram");
  if (day.closed) terms = t(day.state === "missed" ? "daily.missed" : "daily.closed");
  return [
    h("div", "fan", fan),
    h("h2", "", t("daily.pitch")),
    h("p", "", t("daily.about", { target: day.target })),
    figureList([
      [t("daily.players"), num(day.players)],
      [t("daily.streak"), num(day.streak)],
      [t("daily.bestStreak"), num(day.best_streak)],
    ]),
    playable && h("div", "actions", playButton(app, day)),
    h("small", "footnote", terms),
  ];
}

/** @param {App} app @param {DayReply} day @param {GameRecord} [record] */
function result(app, day, record) {
  const margin = day.margin ?? 0;
  const review = h(
    "a",
    { class: "button", href: `#review=${day.game}`, "data-key": "review" },
    icon("eye"),
    t("review.title"),
  );
  return [
    h("h2", "margin", h("span", "unseen", t("daily.margin")), signed(margin)),
    h("p", "", inRow([t(margin > 0 ? "result.won" : "result.lost"), (day.totals ?? []).map(num).join(" – ")])),
    figureList([
      [t("daily.rank"), day.rank === null ? "–" : t("daily.rankOf", { rank: day.rank, count: day.players })],
      [t("daily.streak"), num(day.streak)],
      [t("level.expert"), day.expert ? signed(day.expert.margin) : "…"],
    ]),
    h("h3", "", t("daily.chart")),
    dealChart(day.deals),
    h("div", "actions", review, shareButton(app, day), day.closed && playButton(app, day)),
    fairnessBadge(check(proofOf(day), app.notebook.read(day.game), record)),
    h("details", "", h("summary", { "data-key": "deals" }, t("daily.byDeal")), dealTable(day)),
  ];
}

/** @param {DayReply} day */
function proofOf({ day, commitment, secret }) {
  const none = [null, null, null, null];
  const seats = ["player", "bot", "bot", "bot"];
  return { label: `daily-${day}`, commitment: commitment ?? "", seats, promises: none, nonces: none, secret };
}

/** @param {DayReply} day */
function dealTable({ deals }) {
  const heads = [t("seat.you"), t("daily.field"), t("level.expert")].map((text) => h("th", { scope: "col" }, text));
  const rows = deals.map(({ deal, margin, field, expert }) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, num(deal)),
      [margin, field, expert].map((value) => h("td", "", value === null ? "–" : signed(value))),
    ),
  );
  const head = h("tr", "", h("th", { scope: "col", class: "what" }, t("score.number")), heads);
  return h("table", "score-table", h("thead", "", head), h("tbody", "", rows));
}

/** Says only who won each deal: no card, suit or taker. @param {DayReply} day @param {string | null} address */
function shareText({ day, margin, rank, players, streak, deals }, address) {
  const squares = deals.map((deal) => (deal.margin > 0 ? "🟩" : deal.margin < 0 ? "🟥" : "⬜"));
  const place = rank !== null && `🏆 ${t("daily.rankOf", { rank, count: players })}`;
  return [
    inRow([t("app.name"), t("daily.title"), day]),
    inRow([signed(margin ?? 0), place, streak > 1 && `🔥 ${num(streak)}`]),
    squares.join(""),
    address && `${address}#daily`,
  ]
    .filter(Boolean)
    .join("\n")
    .replace(/[\u2066\u2069]/g, "");
}

/** @param {App} app @param {DayReply} day */
function shareButton(app, day) {
  const share = async () => {
    const text = shareText(day, app.client.me && sharedAddress(app.client.me));
    if (await copy(text, node)) app.toast(t("daily.copied"));
    else node.parentElement?.after(h("pre", "share-text", text));
  };
  const node = primary([icon("share"), t("invite.share")], share, { "data-key": "share" });
  return node;
}

// A finished game, for anybody who has its link: the replay, the score, the coach's review and the proof.
/** @import { App, Screen } from "../core/app.js" */
/** @import { Scoreboard } from "../core/types.js" */
/** @import { GameReply } from "../net/types.js" */
import { icon } from "../art/icons.js";
import { lineChart } from "../community/charts.js";
import { dayName, shortDate } from "../community/dates.js";
import { download } from "../community/download.js";
import { askOrShowRefusal, latestSignal, loading, refusalNotice } from "../community/loading.js";
import { button, dialog, field, pageHeader, select } from "../core/controls.js";
import { focus, h, paint, sleep } from "../core/dom.js";
import { inRow, num, t } from "../core/i18n.js";
import { seatName, teamName, teamOrder } from "../core/wording.js";
import { linkPanel } from "../dialogs/invite.js";
import { fairnessBadge } from "../fair/badge.js";
import { check } from "../fair/check.js";
import { analyse, lessonList, lessonsOf } from "../review/analysis.js";
import { Replay } from "../review/replay.js";
import { scoreSheet } from "../table/score.js";

/** @type {Screen} */
export default function reviewScreen(app, signal, id) {
  const body = h("div", "columns", loading());
  const badge = h("div");
  const load = async () => {
    await untilStored(app, signal, id);
    const game = await askOrShowRefusal(app, signal, body, "game", { game: id, replay: true });
    if (!game) return;
    // During an upgrade the socket may reach an older hub than the one that served this page.
    if (!game.replay) return body.replaceChildren(refusalNotice("internal", () => location.reload()));
    if (game.record.deals.length === 0) return body.replaceChildren(h("p", "blank", t("over.abandoned")));
    badge.append(fairnessBadge(check(game.record.fairness, app.notebook.read(game.summary.game), game.record)));
    body.replaceChildren(...review(app, signal, /** @type {Required<GameReply>} */ (game)));
  };
  load();
  return h("div", "page community two review", pageHeader(app, t("review.title"), badge), body);
}

/**
 * Waits briefly for a game that this browser has just seen end, which the hub stores a moment later.
 * @param {App} app @param {AbortSignal} signal @param {string} game
 */
async function untilStored(app, signal, game) {
  for (let tries = app.notebook.read(game) ? 6 : 0; tries > 0; tries--) {
    const reply = await app.client.ask("game", { game }, () => !signal.aborted).catch((error) => error);
    if (reply.code !== "unknown_game") return;
    await sleep(500);
  }
}

/** @param {GameReply} game @returns {Scoreboard} */
function scoreboardOf({ summary, record, sheet }) {
  const seats = summary.seats.map((seat) => ({
    ...seat,
    bot: seat.level !== null,
    name: seat.name ?? t("review.nobody"),
  }));
  return { seats, seat: summary.seat, sheet, totals: summary.totals, options: record.options };
}

/** @param {App} app @param {AbortSignal} until @param {Required<GameReply>} game */
function review(app, until, game) {
  const { summary } = game;
  const state = scoreboardOf(game);
  const graph = h("div");
  const findings = h("div");
  const hindsight = h("section", { class: "paper hindsight", hidden: true });
  const replay = new Replay(game, state, until, (index) => paint(graph, index, () => scoreGraph(state, index)));
  const nextSignal = latestSignal(until);

  /** @param {import("../review/analysis.js").Lesson} lesson */
  const show = ({ deal, index }) => {
    replay.go(deal - 1, index);
    focus(replay.node);
    replay.node.scrollIntoView({ block: "nearest" });
  };
  /** @param {number} seat */
  const study = (seat) => {
    hindsight.hidden = true;
    replay.showLessons(seat, []);
    analyse(app, nextSignal(), findings, { game: summary.game, seat }, (found) => {
      const lessons = lessonsOf(found);
      const finding = t(lessons.marks.length ? "review.judged" : "review.flawless", { count: found.decisions });
      findings.replaceChildren(h("p", "verdict", finding), lessonList(game.replay, lessons.marks, show));
      hindsight.hidden = lessons.hindsight.length === 0;
      hindsight.replaceChildren(
        h("h2", "", t("review.hindsight")),
        h("p", "verdict", t("review.hindsightAbout")),
        lessonList(game.replay, lessons.hindsight, show),
      );
      replay.showLessons(seat, [...lessons.marks, ...lessons.hindsight]);
      app.announce(finding);
    });
  };
  const first = summary.seat ?? 0;
  study(first);

  /** @type {[number, string][]} */
  const seats = state.seats.map((seat) => [seat.seat, seatName(seat)]);
  const whose = field(t("boards.player"), select(t("boards.player"), seats, first, study));
  const decisions = h("section", "paper decisions", h("h2", "", t("review.decisions")), whose, findings);
  return [replay.node, h("div", "column", overview(app, game, state, graph), decisions, hindsight)];
}

/** @param {Scoreboard} state @param {number} index The deal being replayed. */
function scoreGraph(state, index) {
  const series = teamOrder(state).map((team) => ({
    name: teamName(state, team),
    values: [0, ...state.sheet.map(({ totals }) => totals[team])],
  }));
  const labels = ["", ...state.sheet.map((_, i) => num(i + 1))];
  return lineChart(t("review.graph"), labels, series, { most: 16, marked: index + 1 });
}

/** @param {App} app @param {GameReply} game @param {Scoreboard} state @param {HTMLElement} graph */
function overview(app, { summary, record }, state, graph) {
  const when = summary.day ? inRow([t("daily.title"), dayName(summary.day)]) : shortDate(summary.ended);
  const score = teamOrder(state).map((team) => num(summary.totals[team]));
  const share = () => dialog(t("review.link"), linkPanel(app, `review=${summary.game}`, t("review.link")));
  return h(
    "section",
    "paper overview",
    h("h2", "", score.join(" – ")),
    h(
      "small",
      "",
      inRow([when, t("tag.target", { target: summary.target }), t(summary.ranked ? "tag.ranked" : "tag.unranked")]),
    ),
    graph,
    h(
      "div",
      "actions",
      button([icon("sheet"), t("score.title")], () => dialog(t("score.sheet"), scoreSheet(state))),
      button([icon("download"), t("review.download")], () => download(`belote-${summary.game}.json`, record)),
      summary.shareable && button([icon("share"), t("invite.share")], share),
    ),
    !summary.shareable && h("small", "footnote", t("review.private")),
  );
}

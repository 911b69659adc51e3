// A finished game, for anybody who has its link: the replay, the score, the coach's review and the proof.
/** @import { App, Screen } from "../core/app.js" */
/** @import { Scoreboard } from "../core/types.js" */
/** @import { GameReply, SheetRow } from "../net/types.js" */
/** @import { Bookmark } from "../review/bookmark.js" */
import { icon } from "../art/icons.js";
import { lineChart } from "../community/charts.js";
import { dayName, shortDate } from "../community/dates.js";
import { download } from "../community/download.js";
import { askOrShowRefusal, latestSignal, loading, refusalNotice } from "../community/loading.js";
import { button, dialog, field, iconButton, pageHeader, select } from "../core/controls.js";
import { focus, h, paint, sleep } from "../core/dom.js";
import { inRow, num, t } from "../core/i18n.js";
import { trumpOf } from "../core/moves.js";
import { route } from "../core/router.js";
import { nameOf, optionLabels, teamName, teamOrder } from "../core/wording.js";
import { linkPanel } from "../dialogs/invite.js";
import { fairnessBadge } from "../fair/badge.js";
import { check } from "../fair/check.js";
import { tryAgain } from "../practice/entering.js";
import { analyse, lessonList, lessonsOf } from "../review/analysis.js";
import { addressOf, readBookmark } from "../review/bookmark.js";
import { Lineup } from "../review/lineup.js";
import { gameRemarks, seatRemarks } from "../review/remarks.js";
import { backToTable, rematchNotice } from "../review/rematch.js";
import { Replay } from "../review/replay.js";
import { scoreSheet } from "../table/score.js";

// Safari allows a page only 100 changes of address in 30 s, and a slider makes more.
const ADDRESS_DELAY = 400;

/** @type {Screen} */
export default function reviewScreen(app, signal, id) {
  const { params } = route();
  const body = h("div", "columns", loading());
  const badge = h("div");
  const load = async () => {
    await untilStored(app, signal, id);
    const game = await askOrShowRefusal(app, signal, body, "game", { game: id, replay: true });
    if (!game) return;
    // During an upgrade the socket may reach an older hub than the one that served this page.
    if (!game.replay) return body.replaceChildren(refusalNotice("internal", () => location.reload()));
    const lineup = new Lineup(game.summary, app.client.me?.player ?? null);
    if (game.record.deals.length === 0) {
      const title = h("h2", "", t("review.unfinished"));
      return body.replaceChildren(h("section", "paper overview", title, gameRemarks(game.summary, lineup)));
    }
    const start = readBookmark(params, game.replay, lineup.own);
    badge.append(fairnessBadge(check(game.record.fairness, app.notebook.read(game.summary.game), game.record)));
    body.replaceChildren(...review(app, signal, /** @type {Required<GameReply>} */ (game), lineup, start));
  };
  load();
  return h("div", "page community two review", header(app, signal, badge), rematchNotice(app, signal), body);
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

/** The page's top line. Its arrow leads back to the table that the reader is still at. @param {App} app @param {AbortSignal} signal @param {HTMLElement} badge */
function header(app, signal, badge) {
  const node = pageHeader(app, t("review.title"), badge);
  const leadBack = () =>
    node.firstElementChild?.replaceWith(iconButton("back", t("review.toTable"), () => backToTable(app)));
  if (app.client.state) leadBack();
  // After a reload the seat is taken back a moment later.
  else app.client.listen({ snapshot: leadBack }, signal);
  return node;
}

/** @param {App} app @param {AbortSignal} until @param {Required<GameReply>} game @param {Lineup} lineup @param {Bookmark} start */
function review(app, until, game, lineup, start) {
  const { summary } = game;
  const state = { ...lineup.first, sheet: game.sheet, totals: summary.totals, options: game.record.options };
  const unjudged = h("div");
  const graph = h("div");
  const findings = h("div");
  const hindsight = h("section", { class: "paper hindsight", hidden: true });
  let addressTimer = 0;
  until.addEventListener("abort", () => clearTimeout(addressTimer));
  /** @param {import("../review/analysis.js").Lesson} lesson */
  const retry = ({ deal, index }) => {
    // So that Back returns to this decision.
    app.replace(addressOf(summary.game, { seat: replay.place.seat, deal, move: index }));
    tryAgain(app, { game: summary.game, deal, index });
  };
  /** @param {Bookmark} place */
  const moved = (place) => {
    paint(graph, place.deal, () => scoreGraph(state, place.deal - 1));
    clearTimeout(addressTimer);
    // The address changes a moment before the screen is taken down, and must not be changed back.
    const from = location.href;
    const note = () => location.href === from && app.replace(addressOf(summary.game, place));
    addressTimer = setTimeout(note, ADDRESS_DELAY);
  };
  const replay = new Replay(game, lineup, start, app.prefs, until, moved, retry);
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
    paint(unjudged, seat, () => seatRemarks(lineup, seat, game.replay));
    analyse(app, nextSignal(), findings, { game: summary.game, seat }, (found) => {
      const lessons = lessonsOf(found);
      const verdict = lessons.marks.length ? "review.judged" : "review.flawless";
      const finding = t(found.decisions ? verdict : "review.nothingJudged", { count: found.decisions });
      findings.replaceChildren(h("p", "verdict", finding), lessonList(game.replay, lessons.marks, show, retry));
      hindsight.hidden = lessons.hindsight.length === 0;
      hindsight.replaceChildren(
        h("h2", "", t("review.hindsight")),
        h("p", "verdict", t("review.hindsightAbout")),
        lessonList(game.replay, lessons.hindsight, show, retry),
      );
      replay.showLessons(seat, [...lessons.marks, ...lessons.hindsight]);
      app.announce(finding);
    });
  };
  study(start.seat);

  /** @type {[number, string][]} */
  const seats = summary.seats.map(({ seat }) => [seat, nameOf(state, lineup.judged(seat))]);
  const whose = field(t("boards.player"), select(t("boards.player"), seats, start.seat, study));
  const decisions = h("section", "paper decisions", h("h2", "", t("review.decisions")), whose, unjudged, findings);
  const share = () => dialog(t("review.link"), linkPanel(app, addressOf(summary.game, replay.place), t("review.link")));
  return [replay.node, h("div", "column", overview(game, state, lineup, graph, share), decisions, hindsight)];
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

/** @param {Required<GameReply>} game @param {Scoreboard} state @param {Lineup} lineup @param {HTMLElement} graph @param {() => unknown} share */
function overview({ summary, record, replay }, state, lineup, graph, share) {
  const when = summary.day ? inRow([t("daily.title"), dayName(summary.day)]) : shortDate(summary.ended);
  /** The table at the bid that made the deal's taker. @param {SheetRow} row */
  const atTaking = ({ number }) => {
    const named = replay[number - 1].bids.map(({ move }) => trumpOf(move) !== null);
    return lineup.at(number, Math.max(0, named.lastIndexOf(true)));
  };
  const score = teamOrder(state).map((team) => num(summary.totals[team]));
  return h(
    "section",
    "paper overview",
    h("h2", "", score.join(" – ")),
    h("small", "", inRow([when, ...optionLabels(record.options), t(summary.ranked ? "tag.ranked" : "tag.unranked")])),
    gameRemarks(summary, lineup),
    graph,
    h(
      "div",
      "actions",
      button([icon("sheet"), t("score.title")], () =>
        dialog(t("score.sheet"), scoreSheet(state, { seatingOf: atTaking })),
      ),
      button([icon("download"), t("review.download")], () => download(`belote-${summary.game}.json`, record)),
      summary.shareable && button([icon("share"), t("invite.share")], share),
    ),
    !summary.shareable && h("small", "footnote", t("review.private")),
  );
}

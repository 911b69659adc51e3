/** @import { App, Screen } from "../core/app.js" */
/** @import { ProfileReply, Summary } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { lineChart } from "../community/charts.js";
import { shortDate } from "../community/dates.js";
import { download } from "../community/download.js";
import { askOrShowRefusal, figureList, loading } from "../community/loading.js";
import { outcomeOf } from "../community/outcome.js";
import { privacyLink } from "../core/branding.js";
import { button, confirm, pageHeader } from "../core/controls.js";
import { h, paint, sleep } from "../core/dom.js";
import { inRow, isolate, num, signed, t } from "../core/i18n.js";
import { nameOf, optionLabels } from "../core/wording.js";
import { faceField, nameField } from "../dialogs/settings.js";
import { Refusal } from "../net/socket.js";
import { devicesSection } from "../profile/devices.js";
import { peopleSection } from "../profile/people.js";
import { recoverySection } from "../profile/recovery.js";

/** @type {Screen} */
export default function profileScreen(app, signal, part) {
  const body = h("div", "columns", loading());
  askOrShowRefusal(app, signal, body, "profile").then((profile) => {
    if (!profile) return;
    const recovery = recoverySection(app, signal);
    const people = peopleSection(app, signal);
    paint(body, profile, () => [
      h(
        "div",
        "column",
        career(app, signal, profile),
        people,
        !profile.program && rating(profile),
        recentGames(profile),
      ),
      h("div", "column", recovery, devicesSection(app, signal), dataSection(app, signal, profile)),
    ]);
    if (part === "recovery") recovery.scrollIntoView();
    if (part === "friends") people.scrollIntoView();
  });
  const footer = h("footer", "small-print", privacyLink());
  return h("div", "page community two", pageHeader(app, t("profile.title")), body, footer);
}

/** @param {App} app @param {AbortSignal} signal @param {ProfileReply} profile */
function career(app, signal, profile) {
  const { player, name, program, played, won, taken, made } = profile;
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  /** @param {number} part @param {number} whole */
  const share = (part, whole) => [num(part), whole > 0 && h("small", "", percent.format(part / whole))];
  const face = avatar(profile);
  /** @param {string} given */
  const called = (given) => nameOf({ seats: [], me: player }, { player, name: given, program });
  const title = h("bdi", "", called(name));
  app.client.listen({ profile: () => title.replaceChildren(called(app.client.me?.name ?? name)) }, signal);
  return h(
    "section",
    "paper",
    h("header", "who", face, h("h2", "", title)),
    figureList([
      [t("profile.played"), num(played)],
      [t("profile.won"), share(won, played)],
      [t("profile.rankedWins"), num(profile.ranked_wins)],
      [t("profile.taken"), num(taken)],
      [t("profile.made"), share(made, taken)],
      [t("profile.capots"), num(profile.capots)],
      [t("daily.streak"), num(profile.streak)],
      [t("daily.bestStreak"), num(profile.best_streak)],
      [t("profile.beloteRating"), ratingFigure(profile.rating)],
      [t("profile.coincheRating"), ratingFigure(profile.rating_coinche)],
    ]),
    profile.name_hidden ? h("small", "footnote", t("profile.nameHidden")) : nameField(app),
    program ? h("small", "footnote", t("people.isProgram")) : faceField(app),
  );
}

/** @param {number | null} [value] */
const ratingFigure = (value) => (typeof value === "number" ? num(value) : "–");

/** Nothing, for a game that the reader has no rating in. @param {string} game @param {ProfileReply["ratings"]} ratings */
function ratingChart(game, ratings = []) {
  if (ratings.length === 0) return [];
  const values = ratings.map(([, value]) => value);
  const dates = ratings.map(([time]) => isolate(shortDate(time)));
  const label = inRow([game, t("profile.ratingChart", { first: values[0], last: values.at(-1) ?? 0 })]);
  return [h("h3", "", game), lineChart(label, dates, [{ name: "", values }], { most: 4 })];
}

/** @param {ProfileReply} profile */
function rating({ ratings, ratings_coinche }) {
  const charts = [...ratingChart(t("game.name.belote"), ratings), ...ratingChart(t("game.auctions"), ratings_coinche)];
  return h(
    "section",
    "paper",
    h("h2", "", t("profile.rating")),
    charts.length ? charts : h("p", "blank", t("profile.unrated")),
  );
}

/** @param {Summary} summary */
function gameRow(summary) {
  const { game, kind, ended, ranked, abandoned, totals, seat, rating_change, options } = summary;
  const outcome = outcomeOf(summary);
  const team = (seat ?? 0) % 2;
  const score = abandoned ? t("profile.abandoned") : `${num(totals[team])} – ${num(totals[1 - team])}`;
  const kinds = { daily: "daily.title", solo: "home.withBot", quick: "home.quick", contest: "fixture.contest" };
  const what = t(kinds[/** @type {keyof kinds} */ (kind)] ?? "profile.withFriends");
  const parts = [
    outcome && h("span", `outcome ${outcome.kind}`, outcome.word),
    h(
      "span",
      "about",
      h("b", "", score),
      options && h("small", "", inRow(optionLabels(options))),
      h("small", "", inRow([what, shortDate(ended), ranked && rating_change === null && t("tag.ranked")])),
      outcome?.reason && h("small", "", outcome.reason),
    ),
    rating_change !== null && h("b", { title: t("profile.rating") }, signed(rating_change)),
  ];
  return h("li", "", abandoned ? h("div", "", parts) : h("a", { href: `#review=${game}` }, parts, icon("forward")));
}

/** @param {ProfileReply} profile */
const recentGames = ({ games }) =>
  h(
    "section",
    "paper",
    h("h2", "", t("profile.recent")),
    games.length ? h("ul", "games", games.map(gameRow)) : h("p", "blank", t("profile.noGames")),
  );

/** @param {App} app @param {AbortSignal} signal @param {ProfileReply} profile */
function dataSection(app, signal, profile) {
  const exporter = button([icon("download"), t("profile.export")], async () => {
    if (exporter.ariaDisabled === "true") return;
    exporter.ariaDisabled = "true";
    await app.attempt(exportGames(app, signal, profile));
    exporter.ariaDisabled = "false";
  });
  const askFirst = () =>
    confirm(t("profile.delete"), t("profile.deleteWarning"), t("profile.deleteYes"), () => erase(app));
  return h(
    "section",
    "paper",
    h("h2", "", t("profile.data")),
    h("div", "menu", exporter, button([icon("bin"), t("profile.delete")], askFirst, { class: "button danger" })),
    h("small", "footnote", t("profile.kept", { days: profile.kept_days })),
  );
}

/** @param {App} app @param {AbortSignal} signal @param {ProfileReply} profile */
async function exportGames(app, signal, { games: _, type: __, ...profile }) {
  const games = [];
  for (let after; after !== null; ) {
    try {
      const page = await app.client.ask("export", { after }, () => !signal.aborted);
      games.push(...page.games);
      after = /** @type {string | null} */ (page.next);
    } catch (error) {
      // A long history has more pages than the rate limit allows in a row.
      if (!(error instanceof Refusal) || error.code !== "rate_limited") throw error;
      await sleep(2000);
    }
  }
  download("belote-games.json", { format: "belote-export", version: 1, profile, games });
}

/** @param {App} app */
async function erase(app) {
  if (await app.attempt(app.client.quit().then(() => true))) app.go("");
}

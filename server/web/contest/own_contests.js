// The reader's own contests, as a list: to go on with, to look back at, or to run again.
/** @import { App } from "../core/app.js" */
/** @import { Fields } from "../core/types.js" */
/** @import { ContestSummary } from "../net/types.js" */
import { button, iconButton, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { mainGame } from "../core/games.js";
import { inRow, t } from "../core/i18n.js";
import { requestKey } from "../net/client.js";

const DAY = 86_400_000;
/** A weekly contest is still on Home a day after the next is due. Its players see theirs for a day. */
const ORGANISER_SEES_FOR = 8 * DAY;
const MOST_HIDDEN = 20;

/** Makes a contest, and opens its desk. @param {App} app @param {Omit<Fields<"contest_create">, "key">} plan */
export async function createContest(app, { name, options, format }) {
  const reply = await app.send("contest_create", { name, options, format, key: requestKey() });
  if (reply) app.go(`desk=${reply.contest}`);
}

/** In a contest "Concours" would say nothing, so that preset is called Belote. @param {ContestSummary["options"]} options */
export const contestGame = (options) => t(`game.name.${mainGame(options)}`);

/** @param {Pick<ContestSummary, "phase" | "round" | "format">} contest */
export function progressText({ phase, round, format }) {
  if (phase === "entering") return t("contests.entering");
  if (phase === "over") return t("contests.over");
  return t(phase === "playing" ? "contests.playing" : "contests.between", { round, count: format.rounds });
}

/** @param {App} app @param {ContestSummary} contest */
const organises = (app, { organisers }) => organisers.includes(app.client.me?.player ?? "");

/** @param {App} app @param {ContestSummary} contest @param {HTMLElement} [more] */
export function contestRow(app, contest, more) {
  const { name, ended, options } = contest;
  const open = () => app.go(`${organises(app, contest) ? "desk" : "contest"}=${contest.contest}`);
  const day =
    ended !== null && new Date(ended).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
  const actions = ended
    ? [
        button(t("contests.results"), open),
        organises(app, contest) && primary(t("contests.again"), () => createContest(app, contest)),
      ]
    : [primary(t("home.continue"), open)];
  const about = inRow([contestGame(options), progressText(contest), day]);
  return h(
    "div",
    "listing",
    h("span", "about", h("b", "", h("bdi", "", name)), h("small", "", about)),
    h("span", "row", actions, more),
  );
}

/** Those under way, and one just finished. @param {App} app @param {ContestSummary[]} contests Newest first. */
export function homeRows(app, contests) {
  const { prefs, client } = app;
  const hidden = () => prefs.get("hiddenContests").split(" ");
  const [latest] = contests;
  const recent = client.now() - (latest.ended ?? 0) < (organises(app, latest) ? ORGANISER_SEES_FOR : DAY);
  const shown = contests.filter(
    (each) => (each.ended === null || (each === latest && recent)) && !hidden().includes(each.contest),
  );
  return shown.map((contest) => {
    const hide = () => {
      prefs.set("hiddenContests", [...hidden(), contest.contest].slice(-MOST_HIDDEN).join(" "));
      row.remove();
    };
    const row = contestRow(app, contest, iconButton("close", t("contests.hide"), hide));
    return row;
  });
}

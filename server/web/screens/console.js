// The operator's page. A link's secret is spent only by a button: mail scanners and previews open links too.
/** @import { App, Screen } from "../core/app.js" */
import { ConsoleLine } from "../console/line.js";
import { nowPage } from "../console/now.js";
import { Operator, refusalText } from "../console/operator.js";
import { reportsPage } from "../console/reports.js";
import { rulingsPage } from "../console/rulings.js";
import { choice, iconButton, pageHeader, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { every } from "../core/router.js";

const PAGES = { now: nowPage, reports: reportsPage, rulings: rulingsPage };
const COUNT_EVERY = 15_000;

/** @type {Screen} */
export default function consoleScreen(app, signal, argument) {
  const line = new ConsoleLine(signal);
  document.title = `${t("console.title")} · ${document.title}`;
  if (argument && !Object.hasOwn(PAGES, argument)) return entrance(app, line, argument);
  if (!app.prefs.get("operator")) return entrance(app, line, "");

  const operator = new Operator(app, line);
  const body = h("div", "across");
  let showing = new AbortController();
  signal.addEventListener("abort", () => showing.abort());
  /** @param {keyof PAGES} page */
  const show = (page) => {
    showing.abort();
    showing = new AbortController();
    app.replace(`admin=${page}`);
    body.replaceChildren(h("div", "columns", PAGES[page](operator, showing.signal)));
  };
  /** @type {[keyof PAGES, string][]} */
  const tabs = [
    ["now", t("console.now")],
    ["reports", t("console.reports")],
    ["rulings", t("console.rulings")],
  ];
  const first = /** @type {keyof PAGES} */ (argument || "now");
  show(first);
  const header = pageHeader(
    app,
    t("console.title"),
    iconButton("leave", t("console.signOut"), () => operator.signOut()),
  );
  const picker = choice(t("console.title"), tabs, first, show);
  const countReports = async () => {
    const count = await operator.newReports();
    picker.querySelectorAll("input + span")[1].setAttribute("data-new", count ? num(count) : "");
  };
  every(COUNT_EVERY, signal, () => document.hidden || countReports());
  app.prefs.watch("reportsSeen", countReports, signal);
  countReports();
  return h("div", "page community two console", header, picker, body);
}

/** @param {App} app @param {ConsoleLine} line @param {string} secret Empty for somebody who has no link. */
function entrance(app, line, secret) {
  const trouble = h("p", { role: "alert" });
  const enter = async () => {
    try {
      app.prefs.set("operator", (await line.ask("admin_enter", { secret })).credential);
    } catch (error) {
      trouble.textContent = refusalText(error);
      // This may be the browser that spent the link.
      if (!app.prefs.get("operator")) return;
    }
    app.replace("admin");
    app.show();
  };
  const help = secret
    ? [h("p", "", t("console.enterHelp")), primary(t("console.enter"), enter, { "data-first": true }), trouble]
    : [h("p", "", t("console.noLink")), h("code", { dir: "ltr" }, "belote admin link")];
  return h("div", "page community console", pageHeader(app, t("console.title")), h("section", "paper stack", help));
}

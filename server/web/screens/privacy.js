// What the hub and the browser keep, and for how long. It asks the hub nothing, so anybody can read it.
/** @import { Screen } from "../core/app.js" */
import { contactLine } from "../core/branding.js";
import { pageHeader } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** In days. A test holds each to the hub's own figure. */
const KEPT = {
  profile: 400,
  friends: 460,
  games: 90,
  daily: 92,
  table: 7,
  contest: 7,
  finishedContest: 90,
  chat: 7,
  line: 90,
  address: 30,
  report: 30,
  act: 90,
  backup: 7,
  cookie: 400,
};
const NOTED_GAMES = 200;

/** @param {string} key */
const paragraphs = (key) =>
  t(key, { ...KEPT, noted: NOTED_GAMES })
    .split("\n")
    .map((line) => h("p", "", line));

/** @param {string} key Of three lines: a name, what is kept, and for how long. */
function item(key) {
  const [name, what, howLong] = t(key, KEPT).split("\n");
  return [h("dt", "", name), h("dd", "", what, " ", h("em", "", howLong))];
}

const ITEMS = [
  "privacy.profile",
  "privacy.friends",
  "privacy.games",
  "privacy.tables",
  "privacy.chat",
  "privacy.address",
  "privacy.reports",
  "privacy.acts",
  "privacy.backups",
];

/** @param {string} title @param {Node[]} content */
const section = (title, content) => h("section", "", h("h2", "", t(title)), content);

/** @type {Screen} */
export default function privacyScreen(app) {
  return h(
    "div",
    "page reading privacy",
    pageHeader(app, t("app.privacy")),
    h(
      "article",
      "paper prose",
      paragraphs("privacy.intro"),
      contactLine(),
      section("privacy.hubTitle", [h("dl", "", ITEMS.flatMap(item))]),
      section("privacy.seenTitle", paragraphs("privacy.seen")),
      section("privacy.browserTitle", paragraphs("privacy.browser")),
      section("privacy.logTitle", paragraphs("privacy.log")),
      section("privacy.deleteTitle", paragraphs("privacy.delete")),
    ),
  );
}

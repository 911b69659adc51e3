/** @import { App } from "../core/app.js" */
/** @import { DayReply, Listing } from "../net/types.js" */
import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { chooseGame, chosenOptions } from "../choosing/chosen.js";
import { gamePicker } from "../choosing/game_picker.js";
import { savedName } from "../choosing/saved_rules.js";
import { onNewDay } from "../community/new_day.js";
import { BRANDING, contactLine, privacyLink } from "../core/branding.js";
import { button, iconButton, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { mainGame, nearestPreset } from "../core/games.js";
import { inRow, isolate, num, signed, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { gameName, houseRuleLabels, lengthLabel } from "../core/wording.js";
import { FILES } from "../device/version.js";
import { friendsDialog, playSolo, soloDialog } from "../dialogs/new_game.js";
import { languageSelect, nameField, settingsDialog } from "../dialogs/settings.js";
import { showOwnContests } from "../lobby/contests.js";
import { countWaiting, quickPlay, showOpenTables } from "../lobby/open_tables.js";
import { showOwnTables } from "../lobby/own_tables.js";
import { addressFor } from "../lobby/typed_code.js";
import { offerFriends } from "../people/offer.js";
import { LessonOffer } from "../practice/offer.js";

/** A longer welcome would push Play now off a small phone, so it goes under the ways to play. */
const welcomeFitsHero = BRANDING.welcome.length <= 80 && !BRANDING.welcome.includes("\n");

/** @param {App} app @param {AbortSignal} signal */
export function homeScreen(app, signal) {
  const [resumable, contests] = [h("section", "resumable"), h("section", "resumable")];
  const tables = h("div", "listings", h("p", "quiet", t("waiting.looking")));
  const daily = h("div", "daily-tile");
  const [picker, solo, company] = [h("div"), h("div", "play-now"), h("div", "tiles")];
  const lesson = new LessonOffer(app, signal);
  const chosenGame = () => nearestPreset(chosenOptions(app.prefs)).game;
  /** @type {DayReply | null} */
  let known = null;
  /** @type {Listing[]} */
  let listed = [];
  const quickHelp = h("span");
  /** Redraws only on a change, since replacing the button would lose a press that is under way. */
  const showDaily = (day = known) => {
    known = day;
    const otherGame = chosenGame() !== "belote";
    paint(daily, [day?.state ?? "new", day?.streak ?? 0, otherGame], () => dailyTile(app, day, otherGame));
  };
  /** @param {string} game */
  const choose = (game) => {
    chooseGame(app.prefs, game);
    showChosen();
  };
  const showChosen = () => {
    const options = chosenOptions(app.prefs);
    paint(picker, chosenGame(), () => gamePicker("home", chosenGame(), choose));
    paint(solo, [options, savedName(app.prefs, options), app.prefs.get("settings").bots], () => playNow(app));
    const waiting = countWaiting(listed, mainGame(options));
    paint(company, mainGame(options), () => tiles(app, quickHelp));
    const game = t(`game.name.${mainGame(options)}`);
    quickHelp.textContent = waiting ? t("quick.waiting", { game, count: waiting }) : t("home.quickHelp", { game });
    lesson.draw(mainGame(options));
    showDaily();
  };
  // The new-game window may have changed the choice, or deleted the set that it is named for.
  document.addEventListener("close", showChosen, { capture: true, signal });
  const showToday = () => {
    const today = app.client.ask("day", {}, () => !signal.aborted).catch(() => null);
    today.then((day) => day && showDaily(day));
    showOwnTables(app, signal, resumable, today);
  };
  showChosen();
  onNewDay(app.client, signal, showToday);
  showToday();
  showOwnContests(app, signal, contests);
  const showTables = async () => {
    listed = await showOpenTables(app, signal, tables);
    showChosen();
  };
  showTables();
  every(5000, signal, () => app.client.online && !document.hidden && showTables());

  return h(
    "div",
    "page home",
    h(
      "nav",
      "home-tools",
      h("a", { class: "button", href: "#rules" }, icon("book"), t("rules.title")),
      languageSelect(app),
      iconButton("sliders", t("settings.title"), () => settingsDialog(app)),
    ),
    hero(),
    h(
      "div",
      "ways-in",
      contests,
      resumable,
      picker,
      solo,
      lesson.node,
      company,
      !welcomeFitsHero && h("p", { class: "panel welcome", dir: "auto" }, BRANDING.welcome),
      offerFriends(app, h("div", "friends-here"), signal),
      daily,
      h(
        "div",
        "tiles",
        h("a", { class: "button", href: "#boards" }, icon("cup"), t("boards.title")),
        h("a", { class: "button", href: "#profile" }, icon("person"), t("profile.title")),
      ),
      h("a", { class: "button", href: "#organise" }, icon("flag"), t("home.organise")),
      recoveryOffer(app, signal),
      h("div", "panel", nameField(app), codeForm(app)),
    ),
    h("section", "open-tables", h("h2", "", t("home.tables")), tables),
    h(
      "footer",
      "small-print",
      contactLine(),
      privacyLink(),
      app.prefs.get("operator") && h("a", { class: "privacy-link", href: "#admin" }, t("console.title")),
    ),
  );
}

function hero() {
  const { logo, welcome } = BRANDING;
  const name = t("app.name");
  const cards = () =>
    ["JS", "QD", "KH", "QH", "JC"].map((card, i) => h("span", { class: "card", "--at": i - 2 }, cardFace(card)));
  return h(
    "header",
    "hero",
    h("div", "fan", logo ? h("img", { src: FILES + logo, alt: "" }) : cards()),
    h("h1", { dir: "auto", lang: name === "Belote Hub" ? "en" : null, "--letters": [...name].length }, name),
    welcome && welcomeFitsHero ? h("p", { dir: "auto" }, welcome) : h("p", "", t("home.tagline")),
  );
}

/** @param {import("../art/icons.js").Icon} name @param {string} title @param {(string | Node)[]} details */
const caption = (name, title, ...details) => [
  icon(name),
  h(
    "span",
    "",
    h("b", "", title),
    details.map((detail) => h("small", "", detail)),
  ),
];

/** @param {App} app */
function playNow(app) {
  const levels = new Set(app.prefs.get("settings").bots.slice(1));
  const options = chosenOptions(app.prefs);
  const saved = savedName(app.prefs, options);
  const houseRules = saved ? isolate(saved) : houseRuleLabels(options).length > 0 && t("plan.houseRules");
  const game = inRow([gameName(options), lengthLabel(options), houseRules]);
  const bots = inRow([t("home.withBot"), ...[...levels].map((level) => t(`level.${level}`))]);
  return [
    primary(caption("play", t("home.playNow"), game, bots), () => playSolo(app)),
    button([icon("gauge"), t("home.adjust")], () => soloDialog(app), { "data-key": "adjust" }),
  ];
}

/**
 * @param {App} app @param {DayReply | null} day Null until the hub has told.
 * @param {boolean} otherGame Whether the reader has chosen a game that the Daily is not.
 */
function dailyTile(app, day, otherGame) {
  const { state = "new", streak = 0, rank = null, players = 0, margin = null } = day ?? {};
  const place = rank !== null && `${t("daily.rank")} ${t("daily.rankOf", { rank, count: players })}`;
  const news =
    state === "finished"
      ? inRow([signed(margin ?? 0), place])
      : t(state === "playing" ? "daily.underWay" : otherGame ? "daily.classic" : "daily.pitch");
  const detail = inRow([news, streak > 0 && `${t("daily.streak")} ${num(streak)}`]);
  const label = t(state === "finished" ? "daily.result" : state === "playing" ? "home.continue" : "daily.play");
  const press = () => (state === "finished" ? app.go("daily") : app.enter("daily", {}));
  const action = button(label, press, { "data-key": "enter", "aria-label": inRow([label, t("daily.title")]) });
  return [h("a", { href: "#daily", "data-key": "daily" }, caption("sun", t("daily.title"), detail)), action];
}

/** @param {App} app @param {HTMLElement} quickHelp */
function tiles(app, quickHelp) {
  const game = mainGame(chosenOptions(app.prefs));
  return [
    button(caption("friends", t("home.friends"), t("home.friendsHelp")), () => friendsDialog(app), { class: "tile" }),
    button(caption("bolt", t("home.quick"), quickHelp), () => quickPlay(app, game), { class: "tile" }),
  ];
}

/** @param {App} app */
function codeForm(app) {
  const input = h("input", {
    type: "text",
    dir: "ltr",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    placeholder: "K7MQ2X",
    id: "code",
  });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const address = await app.attempt(addressFor(app.client, input.value));
    if (address) app.go(address);
  };
  const label = h("label", { for: "code" }, t("home.code"));
  return h(
    "form",
    { class: "field", onsubmit },
    label,
    h("span", "joined", input, h("button", "button", t("home.join"))),
  );
}

/** Once there is something to lose, and until the reader has made a key or said no. @param {App} app @param {AbortSignal} signal */
function recoveryOffer(app, signal) {
  const { client, prefs } = app;
  const node = h("div", "recovery-offer");
  const decline = () => {
    prefs.set("recoveryDeclined", true);
    node.replaceChildren();
  };
  const wanted = () => !signal.aborted && !prefs.get("recoveryDeclined") && !client.me?.recovery;
  client.listen({ profile: () => wanted() || node.replaceChildren() }, signal);
  client.ask("profile", {}, wanted).then(
    ({ played }) =>
      played > 0 &&
      node.append(
        h("a", { href: "#profile=recovery" }, caption("verified", t("recovery.offer"), t("recovery.offerWhy"))),
        iconButton("close", t("recovery.decline"), decline),
      ),
    () => {},
  );
  return node;
}

// How to play: a page for each game.
/** @import { Child } from "../core/dom.js" */
/** @import { OptionName, Options } from "../core/games.js" */
import { cardRow } from "../art/card.js";
import { gamePicker } from "../choosing/game_picker.js";
import { button, dialog } from "../core/controls.js";
import { focus, h } from "../core/dom.js";
import { differing, everyOption, houseRulesOf, mainGame } from "../core/games.js";
import { inRow, num, signed, t } from "../core/i18n.js";
import { DECLARATIONS, PRESETS } from "../core/rules.js";
import { gameName, houseRuleLabel, lengthLabel } from "../core/wording.js";
import { cardValues, ladders } from "./card_values.js";

/** @param {string} topic @param {"p" | "ol" | "ul"} form @param {Record<string, string | number>} [params] @returns {Child} */
function text(topic, form, params) {
  const lines = t(`rules.text.${topic}`, params)
    .split("\n")
    .map((line) => h(form === "p" ? "p" : "li", "", line));
  return form === "p" ? lines : h(form, "", lines);
}

/** @param {string} topic @param {Child[]} content */
const section = (topic, ...content) =>
  h("section", { "data-topic": topic }, h("h2", { tabindex: -1 }, t(`rules.heading.${topic}`)), ...content);

/** @param {[string, OptionName][]} rules Each one's title and option. */
const explained = (rules) =>
  h(
    "dl",
    "",
    rules.flatMap(([title, name]) => [h("dt", "", title), h("dd", "", t(`rules.house.${name}`))]),
  );

/** What the reader's own game does otherwise than the page says. @param {Options} options */
function differences(options) {
  const names = differing(options, PRESETS[mainGame(options)]).filter((name) => name !== "target");
  const title = (/** @type {OptionName} */ name) =>
    name === "deals" ? inRow([gameName(options), lengthLabel(options)]) : houseRuleLabel(options, name);
  return names.length > 0 && section("differences", explained(names.map((name) => [title(name), name])));
}

function declarations() {
  const rows = Object.entries(DECLARATIONS).map(([name, { cards, points }]) =>
    h("li", "", cardRow(cards), h("span", "", t(`rules.example.${name}`)), h("b", "", num(points))),
  );
  return section("bonuses", text("belote", "p"), text("declarations", "p"), h("ul", "melds", rows));
}

/** @param {Options} preset */
const playing = ({ undertrump }) =>
  section("playing", text("playing", "ol", { lower: t(undertrump ? "rules.undertrump" : "rules.noUndertrump") }));

/** Hands that the bots open with in hearts, and that they raise a partner's hearts with. */
const OPENINGS = { "JH 8H 7H": 80, "9H 8H 7H AS": 80, "JH 9H 7H": 90, "JH 9H 7H AS AC": 100 };
const RAISES = { "9H 7H": 10, "8H 7H AS": 10, "JH 7H": 20, "9H 7H AS": 20 };

/** @param {string} kind @param {Record<string, number>} hands @param {(value: number) => string} written */
const examples = (kind, hands, written) =>
  h(
    "ul",
    `hands ${kind}`,
    Object.entries(hands).map(([hand, value]) => h("li", "", cardRow(hand.split(" ")), h("b", "", written(value)))),
  );

const convention = () =>
  section(
    "convention",
    text("convention", "p", { basic: t("level.basic"), expert: t("level.expert") }),
    h("h3", "", t("rules.opening")),
    text("opening", "ul"),
    examples("openings", OPENINGS, num),
    h("h3", "", t("rules.raising")),
    text("raising", "ul"),
    examples("raises", RAISES, signed),
    h("h3", "", t("rules.competing")),
    text("competing", "ul"),
  );

const values = () => h("section", "", h("h2", "", t("values.title")), cardValues());

/** @type {Record<string, () => HTMLElement[]>} */
const PAGES = {
  belote: () => [
    section("aim", text("aim", "p")),
    values(),
    section("taking", text("taking", "p")),
    playing(PRESETS.belote),
    declarations(),
    section("scoring", text("scoring", "ul")),
    section("tips", text("tips", "ul")),
  ],
  coinche: () =>
    auctionPage(PRESETS.coinche, {
      aim: text("coinche", "p"),
      bonuses: declarations(),
      made: text("coincheMade", "p"),
      scoring: text("coincheBonuses", "p"),
    }),
  contree: () =>
    auctionPage(PRESETS.contree, {
      aim: text("contree", "p"),
      bonuses: section("belote", text("belote", "p")),
      made: text("contreeMade", "p"),
      scoring: text("contreeBonuses", "p"),
    }),
};

/** @param {Options} preset @param {{aim: Child, bonuses: HTMLElement, made: Child, scoring: Child}} own What sets the game apart. */
const auctionPage = (preset, own) => [
  section("aim", text("auctionAim", "p", { target: preset.target }), own.aim),
  values(),
  section("auction", text("auction", "ol")),
  playing(preset),
  own.bonuses,
  section("made", own.made, text("sweep", "p")),
  section("scoring", text("auctionScoring", "ul"), own.scoring, text("auctionExample", "p")),
  convention(),
];

/** The sections that every game ends with. @param {Options} preset */
function extras({ variant }) {
  const taking = variant === "classic" ? text("trumpsTaken", "p") : text("trumpsBid", "p");
  const rules = houseRulesOf(variant).map(
    (name) => /** @type {[string, OptionName]} */ ([t(`option.name.${name}`), name]),
  );
  return [
    section("signals", text("signals", "p"), text("signalKinds", "ul")),
    section("sooner", text("sooner", "ul")),
    section(
      "trumps",
      text("trumps", "p"),
      taking,
      ladders("NT"),
      text("noTrump", "p"),
      ladders("AT"),
      text("allTrump", "p"),
    ),
    section("house", text("house", "p"), explained([[t("plan.deals"), "deals"], ...rules])),
    section("keys", text("keys", "p"), variant !== "classic" && text("auctionKeys", "p")),
  ];
}

/** Buttons to the sections that are looked up, far down the page. @param {HTMLElement} page */
function shortcuts(page) {
  const headings = ["convention", "signals", "trumps", "house"].flatMap(
    (topic) => page.querySelector(`[data-topic=${topic}] h2`) ?? [],
  );
  const buttons = headings.map((heading) =>
    button(heading.textContent, () => {
      heading.scrollIntoView();
      focus(heading);
    }),
  );
  return h("div", "chips", buttons);
}

/**
 * @param {Partial<Options>} given The game being played or chosen. Its house rules come first on its page.
 * @param {string} [first] The page to open on. @param {(game: string) => unknown} [turned]
 */
export function howToPlay(given, first = mainGame(given), turned) {
  const page = h("div");
  /** @param {string} game */
  const show = (game) => {
    const own = game === mainGame(given) && differences(everyOption(given));
    page.replaceChildren(...(own ? [own] : []), ...PAGES[game](), ...extras(PRESETS[game]));
    page.prepend(shortcuts(page));
  };
  show(first);
  const picker = gamePicker("guide", first, (game) => {
    show(game);
    turned?.(game);
  });
  return h("div", "prose", picker, page);
}

/** How to play, over a screen that the reader does not want to leave. @param {Partial<Options>} options */
export const rulesDialog = (options) => dialog(t("rules.title"), howToPlay(options));

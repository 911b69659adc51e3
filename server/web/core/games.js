// Which game a set of options is, and whether it can be ranked.
/** @import { GameOptions } from "../net/types.js" */
import { CHOICES, ONLY_FOR, PRESETS, RANGES, RANKED_PRESETS, RANKED_TARGETS } from "./rules.js";

/** @typedef {Required<GameOptions>} Options Every option, where the hub leaves some out at their defaults. */
/** @typedef {keyof Options} OptionName */

/** The games that are offered by name everywhere. The other presets are in the new-game window. */
export const MAIN_GAMES = ["belote", "coinche", "contree"];

const DEFAULTS = PRESETS.belote;
const NAMES = /** @type {OptionName[]} */ (Object.keys(DEFAULTS));

/** @param {OptionName} name @param {string} variant */
const appliesTo = (name, variant) => (ONLY_FOR[name] ?? variant) === variant;

/** The house rules, the most often wanted first. @type {OptionName[]} */
const HOUSE_RULES = [
  "declarations",
  "no_and_all_trump",
  "scoring",
  "must_beat_defence",
  "undertrump",
  "safe_belote",
  "rounding",
  "tie",
  "capot",
  "thrown_in",
];

/** @param {string} variant */
export const houseRulesOf = (variant) => HOUSE_RULES.filter((name) => appliesTo(name, variant));

/** @param {OptionName} name @param {string} variant */
export const choicesOf = (name, variant) =>
  CHOICES[name].filter((value) => variant === "classic" || value !== "dealer_takes");

/** @param {OptionName} name @param {any} value @param {string} variant */
function isAllowed(name, value, variant) {
  if (!appliesTo(name, variant)) return false;
  if (name in RANGES) return Number.isInteger(value) && value >= RANGES[name][0] && value <= RANGES[name][1];
  return name in CHOICES ? choicesOf(name, variant).includes(value) : typeof value === "boolean";
}

/** Gives its default to each option that is missing, damaged or of the other variant. @param {Partial<Options>} given */
export function everyOption(given) {
  const variant = given.variant && CHOICES.variant.includes(given.variant) ? given.variant : DEFAULTS.variant;
  const entries = NAMES.map((name) => [name, isAllowed(name, given[name], variant) ? given[name] : DEFAULTS[name]]);
  return /** @type {Options} */ (Object.fromEntries(entries));
}

/** The options in which two games differ. A target means nothing beside a number of deals. @param {Options} one @param {Options} other */
export const differing = (one, other) =>
  NAMES.filter((name) => one[name] !== other[name] && !(name === "target" && one.deals));

/** Whether two sets of options make the same game. @param {Partial<Options>} one @param {Partial<Options>} other */
export const sameOptions = (one, other) => differing(everyOption(one), everyOption(other)).length === 0;

/** The preset that people would call this game, and the options that differ from it. @param {Partial<Options>} given */
export function nearestPreset(given) {
  const options = everyOption(given);
  const { variant, declarations, deals } = options;
  const auction = declarations ? "coinche" : "contree";
  const game = variant === "coinche" ? auction : deals && !declarations ? "concours" : "belote";
  return { game, changed: differing(options, PRESETS[game]) };
}

/** Whether a game with these options is ranked, if its players and its table allow. @param {Partial<Options>} given */
export function canBeRanked(given) {
  const { variant, target, declarations } = everyOption(given);
  if (variant !== "classic") return RANKED_PRESETS.some((game) => sameOptions(given, PRESETS[game]));
  return RANKED_TARGETS.includes(target) && sameOptions(given, { target, declarations });
}

/** Which of the main games these options are a form of. @param {Partial<Options>} given */
export const mainGame = (given) => MAIN_GAMES.find((game) => game === nearestPreset(given).game) ?? MAIN_GAMES[0];

/** Only what differs from the defaults, so that a hub from before Coinche still takes plain Belote. @param {Partial<Options>} given */
export function withoutDefaults(given) {
  const options = everyOption(given);
  const unusual = NAMES.filter((name) => options[name] !== DEFAULTS[name]);
  return /** @type {Partial<Options>} */ (Object.fromEntries(unusual.map((name) => [name, options[name]])));
}

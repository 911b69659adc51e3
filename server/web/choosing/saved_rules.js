// The sets of house rules that the reader has named, kept in this browser.
/** @import { Options } from "../core/games.js" */
/** @import { Prefs } from "../core/prefs.js" */
import { everyOption, sameOptions, withoutDefaults } from "../core/games.js";

/** @typedef {{name: string, options: Options}} RuleSet */

export const LONGEST_NAME = 24;

/** Whatever is damaged is passed over. @param {Prefs} prefs @returns {RuleSet[]} */
export function savedSets(prefs) {
  const { sets } = prefs.get("houseRules");
  return (Array.isArray(sets) ? sets : [])
    .filter((set) => typeof set?.name === "string" && set.options instanceof Object)
    .map(({ name, options }) => ({ name, options: everyOption(options) }));
}

/** The name under which these options are saved, if they are. @param {Prefs} prefs @param {Options} options */
export const savedName = (prefs, options) => savedSets(prefs).find((set) => sameOptions(set.options, options))?.name;

/** @param {Prefs} prefs @param {RuleSet[]} sets */
const store = (prefs, sets) =>
  prefs.set("houseRules", { sets: sets.map(({ name, options }) => ({ name, options: withoutDefaults(options) })) });

/** @param {string} one @param {string} other */
export const sameName = (one, other) => one.localeCompare(other, undefined, { sensitivity: "accent" }) === 0;

/** @param {Prefs} prefs @param {string} name */
const allBut = (prefs, name) => savedSets(prefs).filter((set) => !sameName(set.name, name));

/** It replaces a set of the same name. @param {Prefs} prefs @param {RuleSet} set */
export const saveSet = (prefs, set) => store(prefs, [...allBut(prefs, set.name), set]);

/** @param {Prefs} prefs @param {string} name */
export const deleteSet = (prefs, name) => store(prefs, allBut(prefs, name));

// The set phrases, which each reader sees in their own language.
import { has, t } from "../core/i18n.js";

/** @type {Record<string, string>} */
const SIGNS = { smile: "🙂", wow: "😮", clap: "👏" };

/** Empty for a phrase of a newer hub. @param {string} phrase */
export const phraseText = (phrase) => (has(`phrase.${phrase}`) ? t(`phrase.${phrase}`) : "");

/** @param {string} phrase */
export const isSign = (phrase) => phrase in SIGNS;

/** @param {string} phrase */
export const phraseSign = (phrase) => SIGNS[phrase] ?? phraseText(phrase);

// The reader's language. Only its own strings are fetched.

export const LANGUAGES = { en: "English", fr: "Français", tr: "Türkçe", fa: "فارسی" };

/**
 * The files that each language needs from the start, which the hub serves together as `first.js`.
 * English leads, and in a string a line break separates paragraphs or list items.
 */
export const PARTS = [
  "device",
  "app",
  "errors",
  "home",
  "waiting",
  "table",
  "coach",
  "fair",
  "community",
  "profile",
  "games",
  "guide",
  "company",
];

/** The language in use. It is shared by the whole page, as the document's `lang` is. */
const current = {
  language: "en",
  /** The files that a first visit does not need, and a screen has since asked for. */
  lateParts: new Set(),
  strings: /** @type {Record<string, string>} */ ({}),
  numbers: new Intl.NumberFormat("en"),
};

/** @param {string} language @param {string} part */
const fetchPart = (language, part) => import(`../strings/${language}/${part}.js`);

/** @param {string} part One of the files that are not in `PARTS`. */
export async function loadStrings(part) {
  current.lateParts.add(part);
  const fetched = await fetchPart(current.language, part).catch((error) => {
    // Or this language could not be loaded again, since a browser remembers the failure.
    current.lateParts.delete(part);
    throw error;
  });
  Object.assign(current.strings, fetched.default);
}

/**
 * Loads the chosen language, else the first of the browser's that we speak. Offline, another may have to do.
 * @param {string} chosen @returns {Promise<boolean>} Whether it is the one that was wanted.
 */
export async function loadLanguage(chosen) {
  const spoken = Object.keys(LANGUAGES);
  const wishes = [chosen, ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  const wanted = wishes.find((tag) => spoken.includes(tag)) ?? "en";
  for (const language of new Set([wanted, current.language, ...spoken])) {
    const fetching = ["first", ...current.lateParts].map((part) => fetchPart(language, part));
    const parts = await Promise.all(fetching).catch(() => null);
    if (!parts) continue;
    speak(language, Object.assign({}, ...parts.map((part) => part.default)));
    return language === wanted;
  }
  throw new Error("No language could be fetched");
}

/** @param {string} language @param {Record<string, string>} strings */
function speak(language, strings) {
  current.strings = strings;
  current.language = language;
  current.numbers = new Intl.NumberFormat(language, { useGrouping: false, maximumFractionDigits: 0 });
  document.documentElement.lang = language;
  document.documentElement.dir = language === "fa" ? "rtl" : "ltr";
}

/** @param {number} value */
export const num = (value) => current.numbers.format(value);

/** @param {number} value */
export function signed(value) {
  const whole = Math.round(value);
  return whole ? `\u2066${whole > 0 ? "+" : "−"}${num(Math.abs(whole))}\u2069` : num(0);
}

/** Keeps a name in another script from reordering the sentence around it. @param {string} text */
export const isolate = (text) => `\u2068${text}\u2069`;

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat(document.documentElement.lang).format(items);

/** Short facts in a row. In Persian a dot between them would read as a zero. @param {(string | false)[]} facts */
export const inRow = (facts) => facts.filter(Boolean).join(t("app.separator"));

/** Whether there is a string for a code that came from the hub, which may be newer. @param {string} key */
export const has = (key) => key in current.strings;

const hubName = () => document.querySelector("meta[name=application-name]")?.getAttribute("content") ?? "";

/** Any string may say `{hubName}`. @param {string} key @param {Record<string, string | number>} [params] */
export function t(key, params = {}) {
  const text = (current.strings[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => {
    const value = name === "hubName" ? hubName() : params[name];
    return typeof value === "number" ? num(value) : value;
  });
  // French elides "de" and "que" before a name that begins with a vowel, and "le" before an ace.
  if (current.language !== "fr") return text;
  return text.replace(/ (d|qu)e (?=\u2068[aeiouàâéèêîô])/giu, " $1’").replace(/ le (?=as de )/g, " l’");
}

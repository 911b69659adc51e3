// Screens that a first visit does not need are fetched, with their styles, when they are opened.
/** @import { Screen } from "./app.js" */
import { button, primary } from "./controls.js";
import { h } from "./dom.js";
import { loadStrings, t } from "./i18n.js";

/** @param {string} name */
export function stylesheet(name) {
  const href = new URL(`../css/${name}.css`, import.meta.url).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return null;
  return new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  );
}

/** As `lazy`, for a screen that also needs the strings and styles of contests. @type {typeof lazy} */
export const lazyForContest = (module, ...styles) =>
  lazy(async () => (await Promise.all([module(), loadStrings("contest")]))[0], "contest", ...styles);

/** @param {() => Promise<{default: Screen}>} module @param {string[]} styles @returns {Screen} */
export const lazy =
  (module, ...styles) =>
  async (app, signal, argument) => {
    const loaded = await Promise.all([module(), ...styles.map(stylesheet)]).catch(() => null);
    if (signal.aborted) return h("div");
    if (loaded) return loaded[0].default(app, signal, argument);
    // A browser remembers a module that it could not fetch, until the page is loaded again.
    const retry = primary(t("door.retry"), () => location.reload());
    const home = button(t("app.home"), () => app.go(""));
    const notice = h("div", "page centred", h("div", "stack", h("h1", "", t("app.notLoaded")), retry, home));
    app.updates.missedFile(notice);
    return notice;
  };

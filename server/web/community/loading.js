// Loading part of a page from the hub, and showing a refusal in its place.
/** @import { App } from "../core/app.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Fields } from "../core/types.js" */
/** @import { Replies, Requests } from "../net/types.js" */
import { errorText } from "../core/app.js";
import { button } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { Refusal } from "../net/socket.js";

export const loading = () => h("p", "blank pulse", t("app.loading"));

/** Asking again cannot change these. */
const FINAL = ["unknown_game", "unknown_contest", "unknown_day", "day_open", "bad_message"];

/** @param {string} code @param {() => unknown} retry */
export const refusalNotice = (code, retry) =>
  h(
    "div",
    "blank stack",
    h("p", { role: "alert" }, errorText(code)),
    !FINAL.includes(code) && button(t("door.retry"), retry),
  );

/**
 * Asks until `signal` aborts. A refusal is shown in the region, and gives null.
 * @template {keyof Requests} K
 * @param {App} app @param {AbortSignal} signal @param {HTMLElement} region
 * @param {K} type @param {Fields<K>} [fields] @returns {Promise<Replies[K] | null>}
 */
export async function askOrShowRefusal(app, signal, region, type, fields) {
  try {
    const reply = await app.client.ask(type, fields, () => !signal.aborted);
    // Without its id, an unchanged reply equals the last one, and `paint` leaves the region alone.
    return signal.aborted ? null : { ...reply, id: undefined };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!signal.aborted) paint(region, error.code, () => refusalNotice(error.code, () => app.show()));
    return null;
  }
}

/**
 * Returns a function that gives a new signal at each call, and aborts the one that it gave before.
 * @param {AbortSignal} until
 */
export function latestSignal(until) {
  let current = new AbortController();
  until.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    return current.signal;
  };
}

/** @param {[string, Child][]} figures Each label, and its value. */
export const figureList = (figures) =>
  h(
    "dl",
    "figures",
    figures.map(([label, value]) => h("div", "", h("dt", "", label), h("dd", "", value))),
  );

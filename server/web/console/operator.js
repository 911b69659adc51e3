// What every part of the console is given: asking with the credential, and acting.
/** @import { App } from "../core/app.js" */
/** @import { Fields } from "../core/types.js" */
/** @import { Replies, Requests } from "../net/types.js" */
/** @import { ConsoleLine } from "./line.js" */
import { errorText } from "../core/app.js";
import { t } from "../core/i18n.js";
import { Refusal } from "../net/socket.js";
import { actText } from "./words.js";

/** @typedef {Exclude<Extract<keyof Requests, `admin_${string}`>, "admin_enter">} Asking */
/** @typedef {Requests["admin_act"]["act"]} Act */

/** @param {unknown} error */
export function refusalText(error) {
  if (!(error instanceof Refusal)) throw error;
  return error.code === "lost" ? t("console.lost") : errorText(error.code);
}

/** It sends `acted` after each act, so that what is on the screen is asked for again. */
export class Operator extends EventTarget {
  #app;
  #line;

  /** @param {App} app @param {ConsoleLine} line */
  constructor(app, line) {
    super();
    this.#app = app;
    this.#line = line;
  }

  /**
   * Null if it is refused, which the reader is told. A credential that has ended is forgotten.
   * @template {Asking} K @param {K} type @param {Omit<Fields<K>, "credential">} fields @returns {Promise<Replies[K] | null>}
   */
  async ask(type, fields) {
    const { prefs } = this.#app;
    const credential = prefs.get("operator");
    try {
      return await this.#line.ask(type, /** @type {Fields<K>} */ ({ ...fields, credential }));
    } catch (error) {
      // The page's banner tells of an outage.
      if (type === "admin_act" || Object(error).code !== "lost") this.#app.toast(refusalText(error));
      if (error instanceof Refusal && error.code === "not_operator" && credential === prefs.get("operator"))
        this.#forget();
      return null;
    }
  }

  /** Whether it was done. @param {Act} act */
  async act(act) {
    const reply = await this.ask("admin_act", { act });
    if (reply) this.#app.toast(actText(reply.done));
    this.dispatchEvent(new Event("acted"));
    return Boolean(reply);
  }

  /** Calls back now, and after each act. @param {() => unknown} refresh @param {AbortSignal} until */
  keepFresh(refresh, until) {
    this.addEventListener("acted", refresh, { signal: until });
    refresh();
  }

  /** How many of the latest reports this browser has not shown. */
  async newReports() {
    const reports = (await this.ask("admin_reports", { start: 0 }))?.reports ?? [];
    return reports.filter(({ at }) => at > this.#app.prefs.get("reportsSeen")).length;
  }

  /** @param {{at: number}[]} reports */
  noteSeen(reports) {
    this.#app.prefs.set("reportsSeen", Math.max(0, ...reports.map(({ at }) => at)));
  }

  async signOut() {
    if (await this.ask("admin_leave", {})) this.#forget();
  }

  #forget() {
    this.#app.prefs.set("operator", "");
    this.#app.show();
  }
}

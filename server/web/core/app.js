// What every screen is given: preferences, the hub's client, navigation, and ways to tell the reader something.
/** @import { Entering, Fields } from "./types.js" */
/** @import { Requests } from "../net/types.js" */

import { Alerts } from "../device/alerts.js";
import { Installation } from "../device/installation.js";
import { followTurns } from "../device/turn_alert.js";
import { Updates } from "../device/updates.js";
import { startWorker } from "../device/worker.js";
import { followDeals } from "../fair/deal_checker.js";
import { Notebook } from "../fair/notebook.js";
import { Client } from "../net/client.js";
import { Refusal } from "../net/socket.js";
import { Circle } from "../people/circle.js";
import { Faces } from "../people/faces.js";
import { Chat } from "../talk/chat.js";
import { Chime } from "./chime.js";
import { followConnection } from "./connection_banner.js";
import { h } from "./dom.js";
import { has, loadLanguage, t } from "./i18n.js";
import { Navigation, roomAddress } from "./navigation.js";
import { Prefs } from "./prefs.js";
import { ProfileNotices } from "./profile_notices.js";
import { route, ScreenSlot } from "./router.js";

/**
 * Builds a screen. `signal` aborts when it is taken down, and must end whatever it started.
 * @typedef {(app: App, signal: AbortSignal, argument: string) => HTMLElement | Promise<HTMLElement>} Screen
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} code */
export const errorText = (code) => t(has(`error.${code}`) ? `error.${code}` : "error.internal");

export class App {
  prefs = new Prefs();
  client = new Client(this.prefs);
  notebook = new Notebook();
  chime = new Chime(this.prefs);
  worker = startWorker();
  alerts = new Alerts(this.prefs, this.worker);
  installation = new Installation();
  updates = new Updates(this.client, () => this.chat.writing);
  navigation = new Navigation(
    this.client,
    () => this.show(),
    () => this.chat.close(),
  );
  notices = new ProfileNotices(element("news"), this.client, this.prefs);
  circle = new Circle(this.client);
  faces = new Faces(this.client);
  chat = new Chat(this);
  #slot = new ScreenSlot(element("screen"));
  #screens;
  #toastTimer = 0;

  /** @param {Record<string, Screen>} screens By the first word of the address. */
  constructor(screens) {
    this.#screens = new Map(Object.entries(screens));
    followDeals(this.client, this.notebook);
    this.client.listen({
      lost: (loss) => loss === "unknown" || this.notebook.clear(),
      switched: () => this.prefs.set("seatedAt", ""),
      asked: (type) => ["leave", "give_up"].includes(type) && this.prefs.set("seatedAt", ""),
    });
  }

  async start() {
    await this.applyPrefs();
    followConnection(element("connection"), this.client);
    followTurns(this.client, this.alerts, this.prefs);
    this.navigation.start();
    this.client.listen({ switched: () => this.show() });
    await this.show();
  }

  async applyPrefs() {
    document.documentElement.classList.toggle("four-colours", this.prefs.get("fourColours"));
    document.documentElement.classList.toggle("large-print", this.prefs.get("largePrint"));
    if (!(await loadLanguage(this.prefs.get("language")))) this.updates.missedFile();
    this.notices.draw();
  }

  /** Builds afresh the screen that the address names. */
  show() {
    const { name, argument } = route();
    const screen = this.#screens.get(name) ?? /** @type {Screen} */ (this.#screens.get(""));
    document.title = t("app.name");
    if (!this.client.inside) element("narrator").replaceChildren();
    document.dispatchEvent(new Event("screenchange"));
    return this.#slot.show((signal) => screen(this, signal, argument));
  }

  /** @param {string} address What follows the `#`. */
  go(address) {
    this.navigation.go(address);
  }

  /** Rewrites the address, and leaves the screen and the history alone. @param {string} address What follows the `#`. */
  replace(address) {
    this.navigation.replace(address);
  }

  /** Gives up the seat, or stops watching, and goes home. */
  leave() {
    this.client.leave();
    this.go("");
  }

  /** Leaves the room for another screen, which takes its place in the history. @param {string} address */
  leaveFor(address) {
    this.client.leave();
    this.replace(address);
    this.show();
  }

  /** Enters a room, and shows it. @template {Entering} K @param {K} type @param {Fields<K>} fields */
  async enter(type, fields) {
    const from = location.href;
    const state = await this.attempt(this.client.enter(type, fields));
    if (state) this.go(roomAddress(state));
    else if (route().argument && location.href === from && !this.client.state) this.show();
  }

  /**
   * Sends a request, and tells the reader if it is refused.
   * @template {keyof Requests} K @param {K} type @param {Fields<K>} [fields]
   */
  send(type, fields) {
    return this.attempt(this.client.ask(type, fields));
  }

  /** @template T @param {Promise<T>} request @returns {Promise<T | null>} */
  async attempt(request) {
    try {
      return await request;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // These two mean that the table has moved on, which the reader can already see.
      if (!["dropped", "stale_turn"].includes(error.code)) this.toast(errorText(error.code));
      return null;
    }
  }

  /** @param {string} text */
  toast(text) {
    element("toast").replaceChildren(h("p", "", text));
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => element("toast").replaceChildren(), 4500);
  }

  /** Speaks to a screen reader. @param {string} text */
  announce(text) {
    const log = element("narrator");
    log.append(h("p", "", text));
    if (log.childElementCount > 80) log.firstElementChild?.remove();
  }
}

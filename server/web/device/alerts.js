// Notifications from a page that is in the background. The page itself shows them: there is no push service.
/** @import { Prefs } from "../core/prefs.js" */
import { hubFolder } from "./worker.js";

/** A site's tags are shared by all of its hubs. @param {string} tag */
const ownTag = (tag) => `${hubFolder().pathname} ${tag}`;

export class Alerts {
  /** The tags of the notifications that this page has shown and not withdrawn. @type {Set<string>} */
  #shown = new Set();
  /** The last thing asked of the browser. Each waits for the one before, or a withdrawal could overtake its showing. */
  #queue = Promise.resolve();
  #prefs;
  #worker;

  /** @param {Prefs} prefs @param {Promise<ServiceWorkerRegistration | null>} worker */
  constructor(prefs, worker) {
    this.#prefs = prefs;
    this.#worker = worker;
    const withdrawAll = () => {
      for (const tag of this.#shown) this.withdraw(tag);
    };
    document.addEventListener("visibilitychange", () => document.hidden || withdrawAll());
    addEventListener("pagehide", withdrawAll);
    // A page that the phone stopped has left its notifications behind.
    if (this.on && !document.hidden) this.#close();
  }

  /** Whether this browser can show any, at this address. */
  get possible() {
    return "serviceWorker" in navigator && "Notification" in window;
  }

  get on() {
    return this.possible && this.#prefs.get("notify") && Notification.permission === "granted";
  }

  /** Call it from a tap, since turning them on asks for permission. @param {boolean} on */
  async turn(on) {
    this.#prefs.set("notify", on && (await Notification.requestPermission()) === "granted");
  }

  /**
   * Notifies the reader, if they want that and the page is in the background.
   * @param {{tag: string, title: string, body?: string}} news It replaces earlier news with the same tag.
   */
  tell({ tag, title, body }) {
    if (!this.on || !document.hidden) return;
    this.#shown.add(tag);
    const { lang, dir } = document.documentElement;
    const options = {
      tag: ownTag(tag),
      body,
      lang,
      dir: /** @type {NotificationDirection} */ (dir),
      icon: new URL("icons/192.png", hubFolder()).href,
      badge: new URL("icons/badge.png", hubFolder()).href,
      renotify: true,
      data: { page: location.href },
    };
    this.#inTurn((worker) => worker.showNotification(title, options));
  }

  /** Closes a notification that is no longer true. @param {string} tag */
  withdraw(tag) {
    if (this.#shown.delete(tag)) this.#close({ tag: ownTag(tag) });
  }

  /** @param {GetNotificationOptions} [which] */
  #close(which) {
    this.#inTurn(async (worker) => {
      for (const notification of await worker.getNotifications(which)) notification.close();
    });
  }

  /** @param {(worker: ServiceWorkerRegistration) => Promise<void>} act */
  #inTurn(act) {
    this.#queue = this.#queue.then(async () => {
      const worker = await this.#worker;
      // The permission can be taken back at any moment.
      if (worker) await act(worker).catch(() => {});
    });
  }
}

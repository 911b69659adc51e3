// Reloads the page, at a moment when that interrupts nothing, once no hub serves its version any more,
// or once the hub is back with a file that could not be fetched.
/** @import { Client } from "../net/client.js" */
import { servedVersion } from "../net/http.js";
import { watchReader } from "./interrupting.js";
import { VERSION } from "./version.js";

/** Behind a proxy, the last old hub can stop without this page losing its connection. */
const CHECK_EVERY = 600_000;
/** How often a reload that is due looks for its moment. */
const LOOK_EVERY = 1000;
const RELOADED = "belote.1.reloaded ";
/** The wait before each reload for a new version. After a slow or failed one, the old copy has come back. */
const UPGRADE_WAITS = [0, 20_000, 300_000];

/**
 * A tab counts its reloads for each reason, because the page that comes back may have the same reason again.
 * Where it cannot keep count, it does not reload.
 * @param {string} reason
 */
function reloadsFor(reason) {
  try {
    return Number(sessionStorage.getItem(RELOADED + reason));
  } catch {
    return Infinity;
  }
}

export class Updates {
  /** Why a reload is due, if it is. */
  #reason = "";
  #missedFile = false;
  #hasConnected = false;
  /** What is shown in place of something that could not be fetched. @type {HTMLElement | undefined} */
  #notice;
  #client;
  #wouldInterrupt;

  /** @param {Client} client @param {() => boolean} hasDraft Whether there is unsent text that no field shows. */
  constructor(client, hasDraft) {
    this.#client = client;
    const isBusy = watchReader(client);
    this.#wouldInterrupt = () => isBusy() || hasDraft();
    let wasOnline = false;
    const status = () => {
      if (client.online && !wasOnline) this.#connected();
      wasOnline = client.online;
    };
    client.listen({ status });
    setInterval(() => client.online && this.#checkVersion(), CHECK_EVERY);
  }

  /**
   * A file could not be fetched, and a browser does not ask for a module again until the page is reloaded.
   * @param {HTMLElement} [notice] While it stands in for a whole screen, the reader has nothing to lose.
   */
  missedFile(notice = this.#notice) {
    this.#notice = notice;
    this.#missedFile = true;
    if (this.#client.online) this.#checkVersion();
  }

  #connected() {
    // A file that always fails is missed again before a reloaded page's first connection. Later ones end an outage.
    if (this.#missedFile) this.#reloadFor(this.#hasConnected ? `outage ${Date.now()}` : `${VERSION} file`);
    this.#hasConnected = true;
    this.#checkVersion();
  }

  async #checkVersion() {
    const served = await servedVersion(VERSION);
    if (served !== VERSION && /^\w+$/.test(served)) this.#reloadFor(`${VERSION} ${served}`, UPGRADE_WAITS);
  }

  /** @param {string} reason @param {number[]} [waits] One for each try. */
  #reloadFor(reason, waits = [0]) {
    const wait = waits[reloadsFor(reason)];
    if (this.#reason || wait === undefined) return;
    this.#reason = reason;
    // The wait is random, so that a hub's players do not all fetch the page in the same instant.
    setTimeout(() => this.#reloadIfQuiet(), wait + 2 * LOOK_EVERY * Math.random());
  }

  #reloadIfQuiet() {
    const blocked = this.#notice?.isConnected && !this.#notice.closest("dialog");
    if (this.#client.online && (blocked || !this.#wouldInterrupt())) {
      sessionStorage.setItem(RELOADED + this.#reason, String(reloadsFor(this.#reason) + 1));
      location.reload();
    } else setTimeout(() => this.#reloadIfQuiet(), LOOK_EVERY);
  }
}

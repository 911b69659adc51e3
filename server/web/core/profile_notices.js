// News of the reader's profile, which stays on every screen until it has been read.
/** @import { Client } from "../net/client.js" */
/** @import { RecoveryFacts } from "../net/types.js" */
/** @import { Prefs } from "./prefs.js" */
import { button } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

const LOSSES = {
  deleted: "profile.deleted",
  signed_out: "devices.signedOut",
  signed_out_here: "devices.signedOutHere",
  unknown: "profile.unknown",
};

/** @param {number} time */
export const longDate = (time) =>
  new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "long" }).format(time);

/** @param {RecoveryFacts} recovery */
const keyNews = ({ made, old_until }) =>
  old_until ? t("recovery.replaced", { date: longDate(old_until) }) : t("recovery.new", { date: longDate(made) });

export class ProfileNotices {
  /** @type {keyof typeof LOSSES | null} */
  #loss = null;
  #node;
  #client;
  #prefs;

  /** @param {HTMLElement} node @param {Client} client @param {Prefs} prefs */
  constructor(node, client, prefs) {
    this.#node = node;
    this.#client = client;
    this.#prefs = prefs;
    client.listen({
      lost: (loss) => {
        this.#loss = loss;
        this.draw();
      },
      // With no token set aside, the right store is back, or another tab has brought a profile here.
      switched: () => this.#loss === "unknown" && !client.hasTokenAside && this.forgetLoss(),
      profile: () => this.draw(),
    });
  }

  forgetLoss() {
    this.#loss = null;
    this.draw();
  }

  /** The reader knows of the latest recovery key. */
  acceptRecovery() {
    this.#prefs.set("recoverySeen", this.#client.me?.recovery?.made ?? 0);
    this.draw();
  }

  draw() {
    const recovery = this.#client.me?.recovery;
    const unseen = recovery && recovery.made !== this.#prefs.get("recoverySeen");
    const text = this.#loss ? t(LOSSES[this.#loss]) : unseen && keyNews(recovery);
    const close = button(t("app.ok"), () => (this.#loss ? this.forgetLoss() : this.acceptRecovery()));
    if (!text) this.#node.replaceChildren();
    else if (this.#node.querySelector("p")?.textContent !== text)
      this.#node.replaceChildren(h("div", "paper", h("p", "", text), close));
  }
}

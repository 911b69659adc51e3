// The tokens that this browser holds. One that a hub does not know is kept, since the hub may be on the wrong store.
/** @import { Prefs } from "../core/prefs.js" */

const MOST = 12;

export class Tokens {
  #prefs;

  /** @param {Prefs} prefs */
  constructor(prefs) {
    this.#prefs = prefs;
  }

  /** In the order to try them. A token that only `token` holds was put there by a page of the first release. */
  all() {
    const [token, listed] = [this.#prefs.get("token"), this.#prefs.get("tokens").split(" ")];
    return (listed.includes(token) ? listed : [token, ...listed]).filter(Boolean);
  }

  /** The hub has accepted it. A new one comes last, so that the earlier ones are tried first. @param {string} token */
  use(token) {
    this.#save([...this.all(), token], token);
  }

  /** The reader has chosen it. @param {string} token */
  prefer(token) {
    this.#save([token, ...this.all()], token);
  }

  /** A token that the hub knows of no longer or not yet. It comes right after the one in use. @param {string} token */
  setAside(token) {
    const [tokens, inUse] = [this.all(), this.#prefs.get("token")];
    if (!tokens.includes(token)) tokens.splice(tokens.indexOf(inUse) + 1, 0, token);
    this.#save(tokens, inUse);
  }

  /** @param {string} token */
  forget(token) {
    const others = this.all().filter((other) => other !== token);
    const inUse = this.#prefs.get("token");
    this.#save(others, inUse === token ? "" : inUse);
  }

  /** @param {string[]} tokens @param {string} inUse */
  #save(tokens, inUse) {
    const kept = [...new Set(tokens)];
    // Only a hub that loses its store again and again gets here. The oldest and the newest matter most.
    if (kept.length > MOST) kept.splice(MOST / 2, 1);
    this.#prefs.set("tokens", kept.join(" "));
    this.#prefs.set("token", inUse);
  }
}

// Who this browser is to the hub. The hub owns the profile; the browser keeps only its tokens, and a copy of the name.
/** @import { Fields } from "../core/types.js" */
/** @import { Prefs } from "../core/prefs.js" */
/** @import { HelloReply } from "./types.js" */
import { UNNAMED } from "../core/wording.js";
import { fetchSpare, saveSpare } from "./http.js";
import { Refusal } from "./socket.js";
import { Tokens } from "./tokens.js";

/** @typedef {"deleted" | "signed_out" | "signed_out_here" | "unknown"} Loss Why this browser is no longer who it was. */

/** @type {Record<string, RegExp>} */
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Samsung: /Samsung/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrom|CriOS/,
  Safari: /Safari/,
};
/** @type {Record<string, RegExp>} */
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Mac OS/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

const deviceName = () =>
  [BROWSERS, SYSTEMS]
    .flatMap((names) => Object.keys(names).find((name) => names[name].test(navigator.userAgent)) ?? [])
    .join(", ");

const newToken = () => crypto.getRandomValues(new BigUint64Array(4)).join("-");

export class Identity {
  /** @type {HelloReply | null} */
  me = null;
  /** The tokens that the hub refused before it took ours. @type {string[]} */
  refused = [];
  /** What to give a members' hub at the next try to become a guest. It is never stored. */
  passphrase = "";
  #spare = "";
  #prefs;
  #tokens;
  #lost;

  /** @param {Prefs} prefs @param {(loss: Loss) => void} lost */
  constructor(prefs, lost) {
    this.#prefs = prefs;
    this.#tokens = new Tokens(prefs);
    this.#lost = lost;
  }

  /**
   * Says hello with the first token that the hub accepts, or else as a new guest.
   * @param {(fields: Fields<"hello">) => Promise<HelloReply>} hello
   */
  async signIn(hello) {
    /** @type {string[]} */
    const refused = [];
    /** @type {Map<string, Loss>} */
    const ended = new Map();
    const before = this.me?.player ?? this.#prefs.get("player");
    let unknown = false;
    /** @param {Fields<"hello">} fields */
    const say = (fields) => hello({ ...fields, nonces: true, updates: true, rules: 2, device: deviceName() });
    /** @param {string} token */
    const offer = async (token) => {
      if (!token || refused.includes(token)) return null;
      try {
        return { ...(await say({ token })), token };
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "bad_token") throw error;
        if (error.reason === "deleted" || error.reason === "signed_out") ended.set(token, error.reason);
        else unknown ||= token === this.#prefs.get("token");
        refused.push(token);
        return null;
      }
    };

    let reply = null;
    for (const token of [...this.#tokens.all(), this.me?.token ?? ""]) reply ??= await offer(token);
    const spare = reply ? "" : await fetchSpare();
    reply ??= await offer(spare);
    // The cookie is about to be overwritten, and may hold the only copy.
    if (!reply && spare && !ended.has(spare)) {
      this.#tokens.setAside(spare);
      unknown = true;
    }
    // Another tab may have become a guest meanwhile.
    for (const token of this.#tokens.all()) reply ??= await offer(token);
    const name = (ended.size === 0 && this.#prefs.get("name")) || undefined;
    reply ??= await say({ name, passphrase: this.passphrase || undefined });
    for (const token of ended.keys()) this.#tokens.forget(token);
    this.refused = refused.filter((token) => !ended.has(token));
    // A token that ended is no loss if another still opens the same profile.
    const [loss] = ended.values();
    if (reply.player !== before && loss) this.#lose(loss);
    else if (unknown) this.#lost("unknown");
    this.#become(reply);
    return reply;
  }

  /** @param {HelloReply} me */
  #become(me) {
    // A profile's key is no news to a browser that has just been given the profile, unless it is being replaced.
    if (me.player !== this.#prefs.get("player") && !me.recovery?.old_until)
      this.#prefs.set("recoverySeen", me.recovery?.made ?? 0);
    this.#prefs.set("player", me.player);
    this.#tokens.use(me.token);
    this.me = me;
    this.update(me);
    this.#keepSpare(me.token);
  }

  /**
   * Changes this browser's token for a new one. Both are kept until the hub has answered, in case its reply is lost.
   * @param {(token: string) => Promise<unknown>} ask
   */
  async renew(ask) {
    const [old, token] = [this.me?.token ?? "", newToken()];
    this.#tokens.setAside(token);
    await ask(token);
    this.#tokens.forget(old);
    if (this.me) this.#become({ ...this.me, token });
  }

  /** Follows what the hub says of the profile. @param {Partial<Pick<HelloReply, "name" | "recovery">>} news */
  update({ name, recovery }) {
    if (!this.me) return;
    this.me = {
      ...this.me,
      name: name ?? this.me.name,
      recovery: recovery === undefined ? this.me.recovery : recovery,
    };
    this.#prefs.set("name", UNNAMED.test(this.me.name) ? "" : this.me.name);
  }

  /** Whether another tab has given this browser a token that comes before ours. */
  isOutdated() {
    const first = this.#tokens.all().find((token) => !this.refused.includes(token));
    return Boolean(this.me && first) && first !== this.me?.token;
  }

  /** The next `signIn` is as this token's player. @param {string} token @param {boolean} keepPresent */
  prefer(token, keepPresent) {
    if (this.me && !keepPresent) this.#tokens.forget(this.me.token);
    this.#tokens.prefer(token);
  }

  /** The token will never work again. @param {string} token @param {Loss} loss */
  async end(token, loss) {
    this.#tokens.forget(token);
    if (this.me?.token === token) this.me = { ...this.me, token: "" };
    this.#lose(loss);
    this.#spare = "";
    await saveSpare("");
  }

  /** @param {Loss} loss */
  #lose(loss) {
    this.#prefs.set("name", "");
    this.#prefs.set("recoveryDeclined", false);
    this.#lost(loss);
  }

  /** @param {string} token */
  async #keepSpare(token) {
    if (this.#spare !== token && (await saveSpare(token))) this.#spare = token;
  }
}

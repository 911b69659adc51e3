// Who this browser is to the hub. The hub owns the profile; the browser keeps only its tokens, and a copy of the name.
/** @import { Fields } from "../core/types.js" */
/** @import { Prefs } from "../core/prefs.js" */
/** @import { HelloReply } from "./types.js" */
import { UNNAMED } from "../core/wording.js";
import { fetchSpare, saveSpare } from "./http.js";
import { Refusal } from "./socket.js";
import { Tokens } from "./tokens.js";

/** @typedef {"deleted" | "signed_out" | "unknown"} Loss Why this browser is no longer who it was. */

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

export class Identity {
  /** @type {HelloReply | null} */
  me = null;
  /** The tokens that the hub refused before it took ours. @type {string[]} */
  refused = [];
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
    let unknown = false;
    /** @param {Fields<"hello">} fields */
    const say = (fields) => hello({ ...fields, nonces: true, updates: true, device: deviceName() });
    /** @param {string} token */
    const offer = async (token) => {
      if (!token || refused.includes(token)) return null;
      try {
        return { ...(await say({ token })), token };
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "bad_token") throw error;
        if (error.reason === "deleted" || error.reason === "signed_out") await this.end(token, error.reason);
        else unknown ||= token === this.#prefs.get("token");
        refused.push(token);
        return null;
      }
    };

    let reply = null;
    for (const token of [...this.#tokens.all(), this.me?.token ?? ""]) reply ??= await offer(token);
    reply ??= await offer(await fetchSpare());
    // Another tab may have become a guest meanwhile.
    for (const token of this.#tokens.all()) reply ??= await offer(token);
    reply ??= await say({ name: this.#prefs.get("name") || undefined });
    if (unknown) this.#lost("unknown");
    this.refused = refused;
    this.#tokens.use(reply.token);
    this.me = reply;
    this.update(reply);
    this.#keepSpare(reply.token);
    return reply;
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
    this.#prefs.set("name", "");
    this.#prefs.set("recoveryDeclined", false);
    if (this.me?.token === token) this.me = { ...this.me, token: "" };
    this.#lost(loss);
    this.#spare = "";
    await saveSpare("");
  }

  /** @param {string} token */
  async #keepSpare(token) {
    if (this.#spare !== token && (await saveSpare(token))) this.#spare = token;
  }
}

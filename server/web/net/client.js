// The hub's client. It knows who we are and which room we are in, and restores both after a lost connection.
/** @import { Entering, Fields, PushedFrame } from "../core/types.js" */
/** @import { GameEvent, Replies, Requests, Snapshot, VerdictFrame } from "./types.js" */
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Loss } from "./identity.js" */
import { sleep } from "../core/dom.js";
import { fold } from "./fold.js";
import { whyRefused } from "./http.js";
import { Identity } from "./identity.js";
import { contestInAddress, LinkKeys } from "./link_keys.js";
import { backOff, CROWDED, HubSocket, PATIENCE, Refusal } from "./socket.js";

/**
 * @typedef {object} Listener
 * @property {() => void} [status] `online`, `stalled`, `obstacle` or `barred` changed.
 * @property {(type: string, fields: {room?: string, on?: boolean}) => void} [asked] The page makes a request. It is not told of
 *   repeats, nor of a reconnect's own requests.
 * @property {() => void} [profile] `me` may have changed.
 * @property {() => void} [switched] We are now another player, and in no room.
 * @property {(loss: Loss) => void} [lost] The hub refused our token.
 * @property {(state: Snapshot) => void} [snapshot]
 * @property {(events: GameEvent[]) => void} [events] Already folded into `state`.
 * @property {(reason: string) => void} [ejected] A `left` frame's reason, or an error code.
 * @property {(frame: PushedFrame) => void} [frame] Any other frame.
 */

// While the socket is open a turn's clock may be running, so a request is tried again sooner than a connection is.
const MAX_RETRY_WAIT = 1600;

/** After these the outcome is unknown, and every request is safe to repeat. @param {unknown} error */
const inDoubt = (error) => error instanceof Refusal && ["lost", "unavailable"].includes(error.code);

/** Makes a repeated `create` or `solo` give the same room. `randomUUID` is missing on plain HTTP. */
export const requestKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Client {
  /** @type {Snapshot | null} */
  state = null;
  online = false;
  /** In a room, or on the way into one. */
  inside = false;
  /** The hub is there, but its store is not answering. */
  stalled = false;
  /** Why the hub refuses this browser's connections, if it does. */
  obstacle = "";
  /** Why the hub refuses our `hello`, if that is for the reader to know: `banned` or `passphrase`. */
  barred = "";
  /** Waits to hear what became of a passphrase. @type {((refusal: string) => void) | null} */
  #offering = null;
  /** @type {Set<Listener>} */
  #listeners = new Set();
  /** @type {{room: string, claim: number | null} | null} */
  #place = null;
  /** Goes up whenever we enter or leave a room, so that requests made for an earlier room stop retrying. */
  #visit = 0;
  /** Counts the snapshots that showed that the store had lost changes, as a failover can. */
  #rewinds = 0;
  #snapshotTimer = 0;
  /** Our request for a seat, which the hub forgets when a connection closes. @type {(() => Promise<unknown>) | null} */
  #askAgain = null;
  #identity;
  #keys = new LinkKeys();
  #socket = new HubSocket({
    opened: () => this.#resume(),
    refused: () => this.#findObstacle(),
    frame: (frame) => this.#receive(frame),
    closed: (replaced) => {
      clearTimeout(this.#snapshotTimer);
      this.#setStatus(false, false);
      if (replaced) this.#eject("replaced");
    },
  });

  /** @param {Prefs} prefs */
  constructor(prefs) {
    this.#identity = new Identity(prefs, (loss) => this.#tell((listener) => listener.lost?.(loss)));
    addEventListener("storage", () => this.#followOtherTabs());
    this.#socket.wake();
  }

  get me() {
    return this.#identity.me;
  }

  /** Whether the hub refused a token that comes before the one in use. */
  get hasTokenAside() {
    return this.#identity.refused.length > 0;
  }

  /** The time by the hub's clock. */
  now = this.#socket.now;

  /** @param {Listener} listener @param {AbortSignal} [until] */
  listen(listener, until) {
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Sends a request, and again while its outcome is unknown and it is still `wanted`.
   * @template {keyof Requests} K @param {K} type @param {Fields<K>} [fields] @param {() => boolean} [wanted]
   * @returns {Promise<Replies[K]>}
   */
  async ask(type, fields, wanted = this.#thisVisit()) {
    this.#tell((listener) => listener.asked?.(type, /** @type {{room?: string, on?: boolean}} */ (fields ?? {})));
    for (let failures = 0; ; failures++) {
      while (!this.online) await this.#next("status");
      if (!wanted()) throw new Refusal("dropped");
      try {
        const reply = await this.#request(type, fields);
        if (type === "knock" || type === "reserve")
          this.#askAgain = Object(fields).on === false ? null : () => this.#request(type, fields);
        return reply;
      } catch (error) {
        if (!inDoubt(error)) throw error;
        if (this.online) await sleep(backOff(failures, MAX_RETRY_WAIT));
      }
    }
  }

  /**
   * Plays a move. If its reply is lost, the next snapshot says whether to send it again: only while
   * that turn is still open, and not if a failover lost changes, since the turn may then have other cards.
   * @param {number} turn @param {string} move
   */
  async move(turn, move) {
    const rewinds = this.#rewinds;
    const open = () => this.state?.turn?.number === turn && this.#rewinds === rewinds;
    const here = this.#thisVisit();
    await this.ask("move", { turn, move }, () => here() && open());
  }

  /**
   * Enters a room, and waits for its snapshot.
   * @template {Entering} K @param {K} type @param {Fields<K>} fields @returns {Promise<Snapshot>}
   */
  async enter(type, fields) {
    this.#beginVisit(true);
    const here = this.#thisVisit();
    while (here() && !this.state) {
      await this.ask(type, fields, here).catch((error) => {
        if (here()) this.inside = false;
        throw error;
      });
      if (!this.state && this.online) await this.#next("snapshot", "status");
    }
    if (!here() || !this.state) throw new Refusal("dropped");
    return this.state;
  }

  leave() {
    const room = this.#place?.room;
    this.#beginVisit(false);
    // Nothing is lost if this fails: the table then sees us as offline.
    this.ask("leave", { room }).catch(() => {});
  }

  /** @param {string} name Empty for a guest's name. */
  async rename(name) {
    this.#learn({ name: (await this.ask("rename", { name }, () => true)).name });
  }

  /** Carries on as this token's player. @param {string} token @param {boolean} keepPresent Set the present one aside. */
  async become(token, keepPresent) {
    this.#identity.prefer(token, keepPresent);
    await this.#signInAgain();
  }

  /**
   * Deletes the profile, or signs this device out of it, and carries on as somebody else.
   * @param {string} [device] This device's id, to sign out.
   */
  async quit(device) {
    const { player, token } = this.me ?? { token: "" };
    // After a lost reply the next hello says what became of the token. A repeat would then be somebody else's.
    const same = () => this.me?.player === player;
    await (device ? this.ask("sign_out", { device }, same) : this.ask("delete_profile", {}, same));
    await this.#identity.end(token, device ? "signed_out_here" : "deleted");
    await this.#signInAgain();
  }

  /** Signs out every other device, and whoever has a copy of this one's token. */
  signOutOthers() {
    const player = this.me?.player;
    const same = () => this.me?.player === player;
    return this.#identity.renew((token) => this.ask("sign_out", { others: true, token }, same));
  }

  async #findObstacle() {
    const obstacle = await whyRefused();
    if (this.online || obstacle === this.obstacle) return;
    this.obstacle = obstacle;
    this.#tell((listener) => listener.status?.());
  }

  /** Tries to become a guest of a members' hub. @param {string} passphrase @returns {Promise<string>} An error code, or nothing. */
  offerPassphrase(passphrase) {
    this.#identity.passphrase = passphrase;
    this.#socket.drop();
    this.#socket.wake();
    return new Promise((answer) => {
      this.#offering = answer;
    });
  }

  /** @param {string} refusal Of our `hello`, or nothing. */
  #noteWelcome(refusal) {
    if (["lost", "unavailable"].includes(refusal)) return;
    this.#identity.passphrase = "";
    this.#offering?.(refusal);
    if (!["", "banned", "passphrase"].includes(refusal) || refusal === this.barred) return;
    this.barred = refusal;
    if (refusal && this.#place) this.#eject(refusal);
    this.#tell((listener) => listener.status?.());
  }

  async #signInAgain() {
    this.#socket.drop();
    this.#socket.wake();
    while (!this.online) await this.#next("status");
  }

  #followOtherTabs() {
    if (this.online && this.#identity.isOutdated()) this.#signInAgain();
  }

  /** @param {Parameters<Identity["update"]>[0]} news */
  #learn(news) {
    this.#identity.update(news);
    this.#tell((listener) => listener.profile?.());
  }

  /** @param {boolean} inside */
  #beginVisit(inside) {
    this.#visit++;
    this.inside = inside;
    this.#place = this.state = this.#askAgain = null;
  }

  /** Returns a test of whether we have entered or left no room since this call. */
  #thisVisit() {
    const visit = this.#visit;
    return () => visit === this.#visit;
  }

  /** @template {keyof Requests} K @param {K} type @param {Fields<K>} [fields] */
  async #request(type, fields) {
    try {
      const reply = await this.#socket.request(type, fields && this.#keys.addedTo(fields));
      this.#keys.note(Object(reply));
      this.#setStatus(this.online, false);
      return reply;
    } catch (error) {
      if (error instanceof Refusal && error.code === "unavailable") this.#setStatus(this.online, true);
      throw error;
    }
  }

  async #resume() {
    const connection = this.#socket.connections;
    // Signing in can wait for HTTP, and must not go on once a later connection has begun its own.
    const current = () => connection === this.#socket.connections;
    try {
      const before = this.me?.player;
      const { player } = await this.#identity.signIn((fields) =>
        current()
          ? this.#request("hello", { ...fields, contest: contestInAddress() })
          : Promise.reject(new Refusal("lost")),
      );
      this.obstacle = "";
      this.#noteWelcome("");
      if (before && before !== player) {
        this.#beginVisit(false);
        this.#tell((listener) => listener.switched?.());
      }
      this.#tell((listener) => listener.profile?.());
      // Back in a room, we are online only with its snapshot: moves in doubt are judged against it.
      if (await this.#rejoin()) this.#snapshotTimer = setTimeout(() => this.online || this.#socket.drop(), PATIENCE);
      else this.#setStatus(true, false);
      await this.#askAgain?.().catch((error) => this.#refuseSeat(error));
      this.#followOtherTabs();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!current()) return;
      this.#noteWelcome(error.code);
      // Whoever is barred tries again as seldom as a crowd does.
      if (error.code !== "rate_limited") return this.#socket.drop(this.barred ? CROWDED : 0);
      this.#socket.drop(CROWDED);
      await this.#findObstacle();
    }
  }

  /** @param {unknown} error Why our request for a seat could not be made again. */
  #refuseSeat(error) {
    if (!(error instanceof Refusal) || inDoubt(error)) throw error;
    this.#askAgain = null;
    this.#tell((listener) => listener.frame?.({ type: "verdict", room: "", accepted: false }));
  }

  async #rejoin() {
    if (!this.#place) return false;
    const { room, claim } = this.#place;
    try {
      await (claim === null
        ? this.#request("watch", { room })
        : this.#request("join", { room, resume: claim, returning: true }));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || inDoubt(error) || ["rate_limited", "internal"].includes(error.code))
        throw error;
      this.#eject(error.code);
      return false;
    }
  }

  /** @param {PushedFrame} frame */
  #receive(frame) {
    this.#keys.note(Object(frame));
    if (frame.type === "snapshot") {
      // Ignore a snapshot that was sent before the hub received our `leave`.
      if (!this.inside) return this.#setStatus(true, false);
      if (this.state && isRewound(this.state, frame)) this.#rewinds++;
      this.state = frame;
      this.#place = { room: frame.room, claim: frame.claim };
      this.#tell((listener) => listener.snapshot?.(frame));
      this.#setStatus(true, false);
    } else if (frame.type === "events") {
      if (!this.state || this.state.room !== frame.room) return;
      if (frame.seq > this.state.seq) this.#setStatus(this.online, false);
      this.state = { ...frame.events.reduce(fold, this.state), seq: frame.seq };
      this.#tell((listener) => listener.events?.(frame.events));
    } else if (frame.type === "left") {
      if (frame.room === this.#place?.room) this.#eject(frame.reason);
    } else if (frame.type === "profile") this.#learn(frame);
    else {
      if (frame.type === "verdict") this.#follow(frame);
      this.#tell((listener) => listener.frame?.(frame));
    }
  }

  /** A verdict leaves us in no room: take the seat, or go back to watching. @param {VerdictFrame} verdict */
  #follow({ room, accepted }) {
    if (!this.#askAgain) return;
    this.#askAgain = null;
    if (!accepted && !this.inside) return;
    const entering = accepted ? this.enter("join", { room, returning: true }) : this.enter("watch", { room });
    entering.catch((error) => error.code === "dropped" || this.#eject(error.code));
  }

  /** @param {string} reason */
  #eject(reason) {
    this.#beginVisit(false);
    this.#tell((listener) => listener.ejected?.(reason));
  }

  /** @param {boolean} online @param {boolean} stalled */
  #setStatus(online, stalled) {
    if (online === this.online && stalled === this.stalled) return;
    if (online) this.#socket.markReady();
    this.online = online;
    this.stalled = stalled;
    this.#tell((listener) => listener.status?.());
  }

  /** @param {(listener: Listener) => void} call */
  #tell(call) {
    for (const listener of [...this.#listeners]) if (this.#listeners.has(listener)) call(listener);
  }

  /** @param {(keyof Listener)[]} kinds @returns {Promise<void>} */
  #next(...kinds) {
    return new Promise((resolve) => {
      const once = new AbortController();
      const done = () => resolve(once.abort());
      this.listen(Object.fromEntries(kinds.map((kind) => [kind, done])), once.signal);
    });
  }
}

/**
 * Whether a snapshot is behind what we had seen, or has reached the same turn by other cards.
 * @param {Snapshot} seen @param {Snapshot} snapshot
 */
function isRewound(seen, snapshot) {
  /** @param {Snapshot} state */
  const position = ({ deal }) =>
    deal &&
    `${deal.bids.map(({ move }) => move)} ${deal.tricks.map(({ cards }) => cards)} ${deal.trick.map(({ card }) => card)}`;
  const sameTurn = Boolean(seen.turn) && seen.turn?.number === snapshot.turn?.number;
  return snapshot.seq < seen.seq || (sameTurn && position(seen) !== position(snapshot));
}

// The chat of the room or contest on the screen: its lines, and the button that opens it.
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Client } from "../net/client.js" */
/** @import { GameEvent, LineFacts } from "../net/types.js" */
import { iconButton } from "../core/controls.js";
import { isolate, num, t } from "../core/i18n.js";
import { loneName } from "../core/wording.js";
import { allows } from "../net/allows.js";
import { requestKey } from "../net/client.js";

const KEPT = 100;
/** Where the chat fits beside the table, it opens at the first new line. */
const ROOMY = "(min-width: 1160px) and (min-height: 600px)";

/** A phrase is shown among the lines, but the hub does not keep it. @typedef {LineFacts & {phrase?: string}} Line */

/** It sends `change`; and `missed`, with a line that came while it was closed. */
export class Chat extends EventTarget {
  /** @type {Line[]} */
  lines = [];
  /** The contest whose chat this is. @type {string | undefined} */
  contest;
  open = false;
  /** The reader has just opened it, so it takes the focus. */
  summoned = false;
  draft = "";
  #place = "";
  /** @type {Set<string> | null} */
  #read = null;
  #closedByReader = false;
  /** @type {HTMLElement | null} */
  #button = null;
  #following = false;
  #app;

  /** @param {{client: Client, prefs: Prefs, announce: (text: string) => void}} app */
  constructor(app) {
    super();
    this.#app = app;
    app.client.listen({ switched: () => this.#moveTo("") });
  }

  /** It stays `open` while the screen is built again, as for another language. */
  get shown() {
    return this.open && this.#following;
  }

  /** Whether a reload would lose what the reader is writing. */
  get writing() {
    return this.#following && this.draft !== "";
  }

  get reader() {
    return this.#app.client.me?.player;
  }

  /** Shows a room's chat, or a contest's, until the signal aborts. @param {AbortSignal} signal @param {string} [contest] */
  follow(signal, contest) {
    const { client } = this.#app;
    let asked = false;
    this.contest = contest;
    const ask = async () => {
      const { state } = client;
      const quiet = !state || (state.solo && !state.spectators && !this.open);
      const wanted = contest || (!quiet && (allows(state, "chat") || allows(state, "chat_after_game")));
      this.#moveTo(contest ?? state?.room ?? "");
      if (asked || !wanted) return;
      asked = true;
      const reply = await client.ask("chat", { contest }, () => !signal.aborted).catch(() => null);
      if (reply && !signal.aborted) this.#replace(reply.lines);
    };
    const askAgain = () => {
      asked = false;
      ask();
    };
    /** @param {GameEvent[]} events */
    const hear = (events) => {
      for (const event of events) if (event.event === "reaction") this.#addPhrase(event.seat, event.phrase);
      ask();
    };
    const inRoom = { snapshot: askAgain, events: hear, ejected: () => this.#moveTo("") };
    const inContest = { status: () => client.online && askAgain() };
    client.listen(contest ? inContest : inRoom, signal);
    client.listen(
      {
        frame: (frame) => {
          if (frame.type !== "chat" && frame.type !== "line") return;
          if ((contest ? frame.contest : frame.room) !== this.#place) return;
          if (frame.type === "chat") this.#replace(frame.lines);
          else this.#add(frame);
        },
      },
      signal,
    );
    signal.addEventListener("abort", () => {
      this.contest = undefined;
      this.#following = false;
      this.#changed();
    });
    this.#following = true;
    ask();
    this.#changed();
  }

  /** The button that opens and closes it, with the number of unread lines. A screen has one. */
  button() {
    this.#button = iconButton("chat", t("chat.title"), () => this.toggle(!this.open), { class: "round chat-button" });
    this.#changed();
    return this.#button;
  }

  /** @param {boolean} open */
  toggle(open) {
    this.open = open;
    this.#closedByReader = !open;
    this.summoned = open;
    if (!open) this.#button?.focus();
    this.#changed();
  }

  /** False if it was not shown. */
  close() {
    const { shown } = this;
    if (shown) this.toggle(false);
    return shown;
  }

  /** @param {string} place */
  #moveTo(place) {
    if (place === this.#place) return;
    [this.#place, this.lines, this.#read, this.draft] = [place, [], null, ""];
    this.open = this.#closedByReader = false;
    this.#changed();
  }

  /** @param {LineFacts[]} lines */
  #replace(lines) {
    const { place, at } = this.#app.prefs.get("chatRead");
    this.#read ??= new Set(lines.filter((line) => place === this.#place && line.at <= at).map(({ line }) => line));
    // What spectators wrote during a game comes out at its end, and would be lost among older lines.
    const latest = Math.max(0, ...this.lines.map(({ at }) => at));
    const known = new Set(this.lines.map(({ line }) => line));
    const comesOut = (/** @type {LineFacts} */ { aside, at, line }) => aside && at < latest && !known.has(line);
    this.lines = [...lines.filter((line) => !comesOut(line)), ...lines.filter(comesOut)];
    this.#changed();
  }

  /** @param {Line} line */
  #add(line) {
    if (this.lines.some((known) => known.line === line.line)) return;
    this.lines = [...this.lines, line].slice(-KEPT);
    if (!line.phrase && line.player !== this.reader) {
      this.#app.announce(t("chat.said", { name: isolate(loneName(line)), text: line.text }));
      if (!this.open && !this.#closedByReader && matchMedia(ROOMY).matches) this.open = true;
      if (!this.open) this.dispatchEvent(new CustomEvent("missed", { detail: line }));
    }
    this.#changed();
  }

  /** At the table a phrase is also a speech bubble, so there it is never unread. @param {number} seat @param {string} phrase */
  #addPhrase(seat, phrase) {
    const { client, prefs } = this.#app;
    const { player, name, program } = client.state?.seats[seat] ?? {};
    if (!player || !name || !prefs.get("reactions")) return;
    const line = requestKey();
    if (client.state?.phase !== "waiting") this.#read?.add(line);
    this.#add({ line, player, name, program, text: "", phrase, at: client.now(), aside: false });
  }

  #changed() {
    const { prefs } = this.#app;
    if (this.shown && this.#read && this.lines.length) {
      for (const { line } of this.lines) this.#read.add(line);
      prefs.set("chatRead", { place: this.#place, at: Math.max(...this.lines.map(({ at }) => at)) });
    }
    const isUnread = (/** @type {Line} */ { line, player }) => player !== this.reader && !this.#read?.has(line);
    const count = this.#read ? this.lines.filter(isUnread).length : 0;
    if (this.#button) {
      this.#button.dataset.unread = count ? num(Math.min(count, 99)) : "";
      this.#button.ariaLabel = count ? t("chat.unread", { count }) : t("chat.title");
      this.#button.ariaExpanded = String(this.open);
    }
    this.dispatchEvent(new Event("change"));
  }
}

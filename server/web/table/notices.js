// Questions for the table: a knock, an absent friend, a stopped clock, a bot in one's own seat, a wish for a seat.
// Also the first compile, and a lesson's tips.
/** @import { App } from "../core/app.js" */
/** @import { Knocker, SeatFacts, Snapshot } from "../net/types.js" */

import { button, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { nameAt, nameOf } from "../core/wording.js";
import { allows } from "../net/allows.js";
import { Refusal } from "../net/socket.js";
import { lessonTip } from "../practice/lesson.js";
import { isFree } from "../seating/places.js";
import { queueNotice, swapNotices } from "../seating/requests.js";
import { concedingNotice } from "./conceding.js";
import { notice } from "./notice.js";

// The hub allows a stand-in after 30 s.
const IDLE = 31_000;
// After the viewer chooses to wait, they are not asked again for this long.
const ASK_AGAIN_AFTER = 60_000;
const COMPILING_LAPSES = 4500;

export class Notices {
  node = h("div", { class: "notices", "aria-live": "polite" });
  #turn = -1;
  #since = 0;
  #quietUntil = 0;
  /** The turn for which the viewer stopped the clock, for a player who is online but idle. @type {number | null} */
  #pausedTurn = null;
  /** The last knocker for whom the host heard the chime. */
  #rungFor = "";
  #compiling = { percent: 0, until: 0 };
  /** A lesson's tip stays while the bots play, so that the table does not jump. */
  #tip = "";
  #offeredToConcede = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** The hub says how far its first compile is, and says so again while it lasts. @param {number} percent */
  compiling(percent) {
    this.#compiling = { percent, until: Date.now() + COMPILING_LAPSES };
  }

  /** The knock that the viewer is to answer, if any. @param {Snapshot} state */
  knock(state) {
    return state.host === this.#app.client.me?.player ? state.knocks[0] : undefined;
  }

  /** @param {Snapshot} state */
  draw(state) {
    const app = this.#app;
    const playing = state.phase === "playing";
    const knock = this.knock(state);
    if (knock && knock.player !== this.#rungFor) app.chime.ring();
    this.#rungFor = knock?.player ?? "";
    this.#resumeAfterIdleTurn(state);
    const offered = state.conceding?.some((seat) => seat === state.seat);
    if (this.#offeredToConcede && !offered && playing) app.toast(t("concede.dropped"));
    this.#offeredToConcede = offered;

    // A spectator can hold a seat too, having stood up from it.
    const own = playing ? state.seats.find(({ player }) => player === app.client.me?.player) : undefined;
    const stoodIn = own && (own.stand_in || state.seat === null);
    const late = this.#keepsUsWaiting(state);
    if (!late) this.#quietUntil = 0;
    const paused = playing && state.paused;
    const asking = late && !paused && Date.now() >= this.#quietUntil;
    const mayQueue = playing ? !own : !state.seats.some(isFree);
    const { seats, waiting_for, queue, swaps, ranked, conceding } = state;
    const compiled = Date.now() < this.#compiling.until ? this.#compiling.percent : null;
    const tip = lessonTip(state) || (state.turn && this.#tip) || "";
    this.#tip = tip;
    const ending = playing && state.fixture?.ending;
    const facts = [seats, waiting_for, queue, swaps, ranked, conceding, compiled, tip, ending];

    paint(this.node, [knock, stoodIn, late, paused, asking, mayQueue, facts], () => [
      knock && this.#knockNotice(state, knock),
      stoodIn &&
        notice(
          own.stand_in ? standInText(state, own) : t("queue.watching"),
          primary(t("notice.takeBack"), () => app.send("join", { room: state.room })),
        ),
      concedingNotice(app, state),
      ending && notice(t("fixture.ending")),
      paused && this.#pauseNotice(state, late),
      asking && this.#lateNotice(state, late),
      mayQueue && queueNotice(app, state),
      ...swapNotices(app, state),
      compiled !== null && notice(compilingText(state, compiled)),
      tip && h("div", "notice paper tip", h("p", "", tip)),
    ]);
  }

  /** @param {Snapshot} state @param {Knocker} knock */
  #knockNotice(state, knock) {
    const app = this.#app;
    const company = { ...state, seats: [...state.seats, ...state.knocks] };
    const names = { name: isolate(nameOf(company, knock)), seat: nameAt(company, knock.seat) };
    /** @param {boolean} accept */
    const answer = (accept) => () =>
      app.attempt(
        app.client.ask("admit", { player: knock.player, accept }).catch((error) => {
          if (!(error instanceof Refusal && error.code === "not_idle")) throw error;
          app.toast(t("notice.mayReturn", { name: names.seat }));
        }),
      );
    const text = t(knock.seat === state.seat ? "notice.knockYours" : "notice.knock", names);
    const unranks = state.phase === "playing" && state.ranked && state.solo;
    return notice(
      unranks ? `${text} ${t("notice.knockUnranks")}` : text,
      button(t("notice.refuse"), answer(false)),
      primary(t("notice.admit"), answer(true)),
    );
  }

  /** @param {Snapshot} state @param {SeatFacts | null} late */
  #pauseNotice(state, late) {
    if (!allows(state, "pause")) return notice(t(state.fixture ? "fixture.paused" : "notice.paused"));
    const awaited = state.seats[state.waiting_for ?? -1];
    const absent = late ?? awaited;
    return notice(
      awaited ? t("notice.pausedFor", { name: nameAt(state, awaited.seat) }) : t("notice.paused"),
      state.seat !== null && [
        button(t("notice.resume"), () => this.#app.send("pause", { paused: false })),
        absent && this.#standInButton(absent),
      ],
    );
  }

  /** @param {Snapshot} state @param {SeatFacts} late */
  #lateNotice(state, late) {
    const wait = () => {
      this.#quietUntil = Date.now() + ASK_AGAIN_AFTER;
      // Pause the clock, or the hub would bring in a bot anyway.
      if (state.settings.clock) this.#pauseFor(late);
    };
    const text = t(late.online ? "notice.idle" : "notice.offline", { name: nameAt(state, late.seat) });
    return notice(text, button(t("notice.wait"), wait), this.#standInButton(late));
  }

  /** @param {SeatFacts} seat */
  #standInButton({ seat }) {
    return primary(t("notice.letBot"), () => this.#app.send("stand_in", { seat }));
  }

  /** The hub ends a wait for somebody offline. To it an idle player is back already, so this page ends that wait. @param {SeatFacts} late */
  async #pauseFor({ seat, online }) {
    const turn = this.#turn;
    const paused = await this.#app.send("pause", { paused: true, until_back: online ? null : seat });
    if (paused && online) this.#pausedTurn = turn;
  }

  /** @param {Snapshot} state */
  #resumeAfterIdleTurn({ turn, paused, phase, waiting_for }) {
    if (this.#pausedTurn === null || turn?.number === this.#pausedTurn) return;
    this.#pausedTurn = null;
    if (paused && phase === "playing" && waiting_for === null) this.#app.send("pause", { paused: false });
  }

  /** The player whose turn it is, if the viewer may call a stand-in for them. @param {Snapshot} state */
  #keepsUsWaiting(state) {
    const { turn, seat, seats } = state;
    if (!turn) return null;
    const now = Date.now();
    if (turn.number !== this.#turn) [this.#turn, this.#since, this.#quietUntil] = [turn.number, now, 0];
    const other = seats[turn.seat];
    const mayDecide = seat !== null && seat !== turn.seat && allows(state, "stand_in");
    return mayDecide && !other.bot && !other.stand_in && (!other.online || now - this.#since > IDLE) ? other : null;
  }
}

/** @param {Snapshot} state @param {number} percent */
function compilingText({ ranked, seats }, percent) {
  const simpler = !ranked && seats.some(({ level }) => level === "expert") && t("notice.simplerBots");
  return [t("notice.compiling", { percent }), simpler].filter(Boolean).join(" ");
}

/** @param {Snapshot} state @param {SeatFacts} own */
function standInText(state, own) {
  const loses = !state.solo && !state.fixture && !state.spared?.includes(own.seat);
  return loses ? `${t("notice.standIn")} ${t("notice.standInLoses")}` : t("notice.standIn");
}

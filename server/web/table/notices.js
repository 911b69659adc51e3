// Questions for the table: a knock, an absent friend, a stopped clock, a bot in one's own seat.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */

import { button, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { nameAt, personName } from "../core/wording.js";
import { allows } from "../net/allows.js";

// The hub allows a stand-in after 30 s.
const IDLE = 31_000;
// After the viewer chooses to wait, they are not asked again for this long.
const ASK_AGAIN_AFTER = 60_000;

export class Notices {
  node = h("div", { class: "notices", "aria-live": "polite" });
  #turn = -1;
  #since = 0;
  #quietUntil = 0;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Snapshot} state */
  draw(state) {
    const app = this.#app;
    const seated = state.seat !== null;
    const playing = state.phase === "playing";
    const knock = state.host === app.client.me?.player && state.knocks[0];
    const stoodIn = playing && state.seat !== null && state.seats[state.seat].stand_in;
    const late = this.#keepsUsWaiting(state);
    const paused = playing && state.paused;

    paint(this.node, [knock, stoodIn, late, paused], () => {
      if (stoodIn)
        return notice(
          t("notice.standIn"),
          primary(t("notice.takeBack"), () => app.send("join", { room: state.room })),
        );
      if (knock) {
        /** @param {boolean} accept */
        const answer = (accept) => () => app.send("admit", { player: knock.player, accept });
        const text = t("notice.knock", { name: isolate(personName(knock.name)), seat: nameAt(state, knock.seat) });
        return notice(text, button(t("notice.refuse"), answer(false)), primary(t("notice.admit"), answer(true)));
      }
      if (paused)
        return notice(
          t("notice.paused"),
          seated && primary(t("notice.resume"), () => app.send("pause", { paused: false })),
        );
      if (!late) return null;
      const wait = () => {
        this.#quietUntil = Date.now() + ASK_AGAIN_AFTER;
        // Pause the clock, or the hub would bring in a bot anyway.
        if (state.settings.clock) app.send("pause", { paused: true });
        this.draw(state);
      };
      const text = t(late.online ? "notice.idle" : "notice.offline", { name: nameAt(state, late.seat) });
      return notice(
        text,
        button(t("notice.wait"), wait),
        primary(t("notice.letBot"), () => app.send("stand_in", { seat: late.seat })),
      );
    });
  }

  /** @param {Snapshot} state */
  #keepsUsWaiting(state) {
    const { turn, seat, seats } = state;
    if (!turn) return null;
    const now = Date.now();
    if (turn.number !== this.#turn) [this.#turn, this.#since, this.#quietUntil] = [turn.number, now, 0];
    const other = seats[turn.seat];
    const mayDecide = seat !== null && seat !== turn.seat && allows(state, "stand_in") && now >= this.#quietUntil;
    return mayDecide && !other.bot && !other.stand_in && (!other.online || now - this.#since > IDLE) ? other : null;
  }
}

/** @param {string} text @param {import("../core/dom.js").Child[]} answers */
const notice = (text, ...answers) => h("div", "notice paper", h("p", "", text), h("div", "row", ...answers));

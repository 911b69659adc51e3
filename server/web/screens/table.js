// The live table: joins the drawing to the session, and takes the viewer's moves.
/** @import { App } from "../core/app.js" */
/** @import { GameEvent, Hint, State } from "../net/types.js" */
import { icon } from "../art/icons.js";
import { button, dialog, iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { has, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { Board } from "../table/board.js";
import { adviceText, Coach } from "../table/coach.js";
import { director } from "../table/director.js";
import { lastTrick, shownDeclarations } from "../table/lookups.js";
import { phraseMenu, tableMenu } from "../table/menu.js";
import { situation } from "../table/narration.js";
import { Notices } from "../table/notices.js";
import { Playback } from "../table/playback.js";
import { Prompt } from "../table/prompt.js";
import { Result } from "../table/result.js";
import { StatusBar } from "../table/status_bar.js";
import { stayAwake } from "../table/wake_lock.js";
import { cardValues } from "./rules.js";

const LAST_CARD_AFTER = 500;

/** @param {App} app @param {AbortSignal} signal @param {State} state */
export const tableScreen = (app, signal, state) => new LiveTable(app, signal, state).node;

class LiveTable {
  /** The turn that the viewer has answered. @type {number | null} */
  #answered = null;
  #sending = false;
  /** The turn that the viewer was last called to. @type {number | null} */
  #called = null;
  /** @type {{turn: number, seat: number} | null} */
  #thinking = null;
  #objection = "";
  #app;
  #signal;
  #board;
  #playback;
  #coach;
  #result;
  #notices;
  #prompt = new Prompt((move) => this.#play(move));
  #bar = new StatusBar(iconButton("menu", t("menu.title"), () => tableMenu(this.#app, this.#state)));
  #teach = button([icon("bulb"), h("span", "", t("coach.teach"))], () => this.#askCoach(), {
    class: "round teach",
    "aria-label": t("coach.teach"),
  });
  #lastTrick = iconButton("last", t("table.lastTrick"), () => dialog(t("table.lastTrick"), lastTrick(this.#state)));
  #declared = iconButton(
    "fan",
    t("plan.declarations"),
    () => dialog(t("plan.declarations"), shownDeclarations(this.#state)),
    { class: "round lit" },
  );
  #say = iconButton("chat", t("menu.say"), () => phraseMenu(this.#app));

  /** @param {App} app @param {AbortSignal} signal @param {State} state */
  constructor(app, signal, state) {
    this.#app = app;
    this.#signal = signal;
    this.#board = new Board({
      choose: (card) => this.#choose(card),
      lifted: () => this.#object(""),
      oneTap: () => app.prefs.get("oneTap"),
    });
    this.#playback = new Playback(state, {
      direct: director(app, this.#board),
      draw: () => this.#draw(),
      pace: () => app.prefs.get("pace"),
    });
    this.#coach = new Coach(app, signal, (hint) => this.#advise(hint));
    this.#result = new Result(app);
    this.#notices = new Notices(app);

    const values = iconButton("values", t("values.title"), () =>
      dialog(t("values.title"), cardValues(this.#state.deal?.trump ?? "H")),
    );
    this.node = this.#board.node;
    this.node.prepend(this.#bar.node, this.#notices.node);
    this.#board.felt.append(h("div", "lookups", this.#lastTrick, this.#declared));
    this.#board.hand.node.before(this.#prompt.node);
    this.node.append(h("div", "tools", this.#teach, values, this.#say), this.#result.node);

    app.session.listen({ snapshot: (fresh) => this.#jumpTo(fresh), events: (events) => this.#hear(events) }, signal);
    document.addEventListener("visibilitychange", () => app.session.state && this.#jumpTo(app.session.state), {
      signal,
    });
    signal.addEventListener("abort", () => {
      this.#playback.reset(this.#state);
      document.title = t("app.name");
    });
    every(250, signal, () => this.#tick());
    stayAwake(signal);
    for (const line of situation(state)) app.announce(line);
    this.#draw();
    // Focus can move only once the table is in the document.
    setTimeout(() => this.#focus());
  }

  get #state() {
    return this.#playback.state;
  }

  /** The moves that the viewer may make now. */
  get #legal() {
    const { turn } = this.#state;
    return turn?.legal && turn.number !== this.#answered ? turn.legal : [];
  }

  /** @param {State} state */
  #jumpTo(state) {
    if (state.room !== this.#state.room) return;
    // A store that lost its tail can ask for the same turn again.
    if (!this.#sending) this.#answered = null;
    this.#playback.reset(state);
    this.#draw();
  }

  /** @param {GameEvent[]} events */
  #hear(events) {
    const truth = this.#app.session.state;
    const thinker = events.find(({ event }) => event === "thinking");
    if (thinker && truth?.turn) this.#thinking = { turn: truth.turn.number, seat: thinker.seat };
    this.#playback.push(events);
  }

  #draw() {
    if (this.#signal.aborted) return;
    const state = this.#state;
    const legal = this.#legal;
    const mine = legal.length > 0;
    const hint = mine ? this.#coach.hintFor(state) : null;
    const thinking = this.#thinking?.turn === state.turn?.number ? this.#thinking?.seat : null;
    if (!mine) this.#objection = "";

    this.#board.draw(state, { legal: legal.filter((move) => state.hand.includes(move)), thinking });
    this.#bar.draw(state);
    this.#prompt.draw(state, {
      legal,
      lifted: this.#board.hand.lifted !== null && !hint,
      advised: hint?.move,
      advice: hint ? adviceText(hint) : mine && this.#coach.asking === state.turn?.number ? t("seat.thinking") : "",
      objection: this.#objection,
    });
    this.#result.draw(state);
    this.#teach.hidden = !state.coach || state.seat === null;
    this.#teach.setAttribute("aria-disabled", String(!mine));
    this.#say.hidden = state.seat === null;
    this.#lastTrick.hidden = !state.deal?.tricks.length;
    this.#declared.hidden = !state.deal?.declarations;
    document.title = mine ? `● ${t("table.yourTurn")} · ${t("app.name")}` : t("app.name");
    this.#tick();
    if (!state.turn) this.#called = null;
    else if (mine && this.#called !== state.turn.number) this.#call(state.turn.number);
  }

  #tick() {
    const state = this.#state;
    const { turn, settings } = state;
    const left = turn?.deadline ? Math.max(0, turn.deadline - this.#app.session.now()) / 1000 : null;
    for (const { seat } of state.seats) {
      const seconds = left !== null && seat === turn?.seat ? Math.min(left, settings.clock) : null;
      this.#board.seat(seat).showClock(seconds, settings.clock);
    }
    this.#notices.draw(state);
  }

  /** @param {number} turn */
  #call(turn) {
    this.#called = turn;
    const { hand, seat, seats } = this.#state;
    // A move would take the seat back from the stand-in, unasked.
    if (seat !== null && seats[seat].stand_in) return;
    if (hand.length === 1) {
      const play = () => !this.#signal.aborted && this.#state.turn?.number === turn && this.#play(hand[0]);
      setTimeout(play, LAST_CARD_AFTER * this.#app.prefs.get("pace"));
      return;
    }
    this.#app.chime.ring();
    // After the event that led here has been spoken.
    setTimeout(() => this.#app.announce(t("table.yourTurn")));
    if (!document.activeElement?.closest("dialog, .bar, .notices")) this.#focus();
  }

  #focus() {
    this.#prompt.focus();
    this.#board.hand.focus();
    this.#result.focus();
  }

  /** @param {string} card */
  #choose(card) {
    if (this.#legal.includes(card)) return this.#play(card);
    const { turn, deal } = this.#state;
    if (this.#legal.length === 0) return;
    const rule = turn?.forbidden?.[card] ?? "bid_first";
    const led = t(`suit.${deal?.trick[0]?.card[1]}`);
    this.#board.hand.lift(null);
    this.#board.hand.shake(card);
    this.#object(has(`rule.${rule}`) ? t(`rule.${rule}`, { suit: led }) : t("error.illegal_move"));
  }

  /** @param {string} objection */
  #object(objection) {
    this.#objection = objection;
    this.#draw();
  }

  /** @param {string} move */
  async #play(move) {
    const { turn } = this.#state;
    if (!turn || !this.#legal.includes(move)) return;
    const { session } = this.#app;
    this.#answered = turn.number;
    this.#draw();
    this.#sending = true;
    const played = await this.#app.attempt(session.move(turn.number, move).then(() => true));
    this.#sending = false;
    if (!played && session.state) this.#jumpTo(session.state);
  }

  #askCoach() {
    if (this.#legal.length > 0) this.#coach.ask(this.#state);
  }

  /** @param {Hint | null} hint */
  #advise(hint) {
    const current = hint && this.#coach.hintFor(this.#state);
    if (current && this.#state.hand.includes(current.move)) this.#board.hand.lift(current.move);
    this.#object("");
    if (current) this.#focus();
  }
}

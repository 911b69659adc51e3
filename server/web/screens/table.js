// The live table: joins the drawing to the client, and takes the viewer's moves.
/** @import { App, Screen } from "../core/app.js" */
/** @import { GameEvent, HintFrame, Snapshot, ThinkingEvent } from "../net/types.js" */
import { icon } from "../art/icons.js";
import { isSuit } from "../art/suits.js";
import { button, iconButton } from "../core/controls.js";
import { focus, h } from "../core/dom.js";
import { has, t } from "../core/i18n.js";
import { suitOf } from "../core/moves.js";
import { every } from "../core/router.js";
import { cardValues } from "../guide/card_values.js";
import { introduce } from "../practice/lesson.js";
import { hasAnnouncements } from "../table/announcements.js";
import { Coach } from "../table/coach.js";
import { TableDialogs } from "../table/dialogs.js";
import { ForcedMoves } from "../table/forced.js";
import { tableMenu } from "../table/menu.js";
import { showMissedLines } from "../table/missed_lines.js";
import { situation } from "../table/narration.js";
import { Notices } from "../table/notices.js";
import { OwnResult } from "../table/own_result.js";
import { Piles } from "../table/piles.js";
import { Playback } from "../table/playback.js";
import { asPlayed } from "../table/played.js";
import { presenter } from "../table/presenter.js";
import { Prompt } from "../table/prompt.js";
import { ScorePanel } from "../table/score_panel.js";
import { StatusBar } from "../table/status_bar.js";
import { TableView } from "../table/table_view.js";
import { canUndo, hasUndo, undo, undoByKey } from "../table/undo.js";
import { stayAwake } from "../table/wake_lock.js";

/** It shows the room as it is by now, which may be later than when this file was asked for. @type {Screen} */
export default function tableScreen(app, signal) {
  const { state } = app.client;
  return state ? new LiveTable(app, signal, state).node : h("div");
}

/** Whether another person sits or watches. Bots do not listen. @param {Snapshot} state */
const hasCompany = ({ seat, seats, spectators }) =>
  spectators > (seat === null ? 1 : 0) || seats.some((other) => other.player && !other.left && other.seat !== seat);

class LiveTable {
  /** The turn that the viewer has answered. @type {number | null} */
  #answeredTurn = null;
  #sending = false;
  /** The last turn that the viewer was alerted to. @type {number | null} */
  #alertedTurn = null;
  /** @type {{turn: number, seat: number} | null} */
  #thinking = null;
  /** The turn whose only move is about to be made for the viewer. @type {number | null} */
  #forcedTurn = null;
  #objection = "";
  #waitingText = t("coach.thinking");
  #forced;
  #app;
  #signal;
  #view;
  #playback;
  #coach;
  #result;
  #scorePanel;
  #notices;
  #prompt = new Prompt({
    bid: (move) => this.#play(move),
    claim: () => this.#claim(),
    chose: () => this.#showObjection(""),
  });
  #bar;
  #dialogs;
  #teach = button([icon("bulb"), h("span", "", t("coach.teach"))], () => this.#askCoach(), {
    class: "round teach",
    "aria-label": t("coach.teach"),
  });
  #piles = new Piles(() => this.#dialogs.lastTrick());
  #announced = iconButton("fan", t("table.announced"), () => this.#dialogs.announcements(), { class: "round lit" });
  #undo = iconButton("undo", t("undo.title"), () => undo(this.#app, this.#app.client.state ?? this.#state));
  #say;

  /** @param {App} app @param {AbortSignal} signal @param {Snapshot} state */
  constructor(app, signal, state) {
    this.#app = app;
    this.#signal = signal;
    this.#dialogs = new TableDialogs(app, state);
    const menu = iconButton("menu", t("menu.title"), () => tableMenu(app, this.#dialogs));
    this.#say = app.chat.button();
    this.#bar = new StatusBar(menu, this.#dialogs);
    this.#forced = new ForcedMoves(app.prefs);
    this.#view = new TableView(
      {
        choose: (card) => this.#choose(card),
        lifted: () => this.#showObjection(""),
        pointed: () => this.#coach.hintFor(this.#state) && this.#draw(),
        oneTap: () => app.prefs.get("oneTap"),
        order: () => app.prefs.get("handOrder"),
      },
      app.prefs.get("clockwise"),
    );
    showMissedLines(app, this.#view, signal);
    this.#result = new OwnResult(app, () => this.#draw());
    this.#playback = new Playback(state, {
      present: presenter(app, this.#view, this.#result),
      draw: () => this.#draw(),
      pace: () => app.prefs.get("pace"),
    });
    this.#coach = new Coach(app, signal, (hint) => this.#advise(hint));
    this.#scorePanel = new ScorePanel(app, this.#result, this.#dialogs);
    this.#notices = new Notices(app);

    const values = iconButton("values", t("values.title"), () => this.#showValues());
    const table = this.#view.node;
    table.prepend(this.#bar.node, this.#notices.node);
    this.#view.hand.node.before(this.#prompt.node);
    table.append(
      this.#scorePanel.node,
      h("div", "lookups", this.#piles.node, this.#announced),
      h("div", "tools", this.#teach, values, this.#say, this.#undo),
    );
    this.node = h("div", "table-box", table);

    app.client.listen({ snapshot: (fresh) => this.#jumpTo(fresh), events: (events) => this.#receive(events) }, signal);
    document.addEventListener("visibilitychange", () => app.client.state && this.#jumpTo(app.client.state), {
      signal,
    });
    signal.addEventListener("abort", () => {
      this.#playback.reset(this.#state);
      document.title = t("app.name");
    });
    every(250, signal, () => this.#tick());
    stayAwake(signal);
    undoByKey(app, signal);
    app.prefs.watch("handOrder", () => this.#draw(), signal);
    // A dialog's closing does not bubble. The timer lets it give the focus back first.
    document.addEventListener("close", () => setTimeout(() => this.#returnToPlay()), { signal, capture: true });
    for (const line of situation(this.#played)) app.announce(line);
    this.#draw();
    // Focus can move only once the table is in the document.
    setTimeout(() => {
      this.#focus();
      if (!signal.aborted) introduce(app, state);
    });
  }

  get #state() {
    return this.#playback.state;
  }

  get #played() {
    return asPlayed(this.#state, this.#app.client.me?.player);
  }

  /** The moves that the viewer may make now. */
  get #legal() {
    const { turn } = this.#state;
    return turn?.legal && turn.number !== this.#answeredTurn ? turn.legal : [];
  }

  /** @param {Snapshot} state */
  #jumpTo(state) {
    if (state.room !== this.#state.room) return;
    // After a failover that lost the latest moves, the hub can ask for an answered turn again.
    if (!this.#sending) this.#answeredTurn = null;
    if (state.undos > this.#state.undos) this.#app.toast(t("undo.done"));
    this.#playback.reset(state);
    this.#draw();
  }

  /** @param {GameEvent[]} events */
  #receive(events) {
    const latest = this.#app.client.state;
    const thinker = events.find((e) => e.event === "thinking");
    if (thinker && latest?.turn) this.#noteThinking(thinker, latest.turn.number, thinker.seat === latest.seat);
    if (events.some((e) => e.event === "card" && e.auto && e.seat === latest?.seat)) this.#forced.missed();
    this.#playback.push(events);
  }

  /** @param {ThinkingEvent} event @param {number} turn @param {boolean} coach In the viewer's own seat, it is the coach who thinks. */
  #noteThinking({ seat, compiling: percent }, turn, coach) {
    if (coach && percent !== undefined) this.#waitingText = t("notice.compiling", { percent });
    else if (percent !== undefined) this.#notices.compiling(percent);
    if (!coach) this.#thinking = { turn, seat };
  }

  #draw() {
    if (this.#signal.aborted) return;
    const state = this.#state;
    const legal = this.#legal;
    const mine = legal.length > 0;
    const hint = mine ? this.#coach.hintFor(state) : null;
    const thinking = this.#thinking?.turn === state.turn?.number ? this.#thinking?.seat : null;
    if (!mine) this.#objection = "";
    const newTurn = mine && state.turn && this.#alertedTurn !== state.turn.number ? state.turn.number : null;
    const wait = newTurn === null ? null : this.#forced.waitBefore(state, legal);
    if (wait !== null) this.#forcedTurn = newTurn;

    this.#result.follow(state);
    const played = this.#played;
    this.#bar.draw(played);
    this.#prompt.draw(state, {
      legal,
      lifted: legal.find((move) => move === this.#view.hand.lifted) ?? null,
      pointed: this.#view.hand.pointed,
      hint,
      waiting: mine && this.#coach.asking === state.turn?.number ? this.#waitingText : "",
      forced: this.#forcedTurn === state.turn?.number && state.hand.length > 1,
      objection: this.#objection,
    });
    const cards = legal.filter((move) => state.hand.includes(move));
    this.#view.draw(played, { legal: cards, thinking, chosen: this.#prompt.box.trump, advised: hint?.move });
    const newResult = this.#scorePanel.draw(state);
    const scored = !this.#scorePanel.node.hidden;
    this.#view.node.classList.toggle("scored", scored);
    for (const covered of [this.#view.felt, this.#view.hand.node]) covered.inert = scored;
    if (newResult) this.#focus();
    this.#teach.hidden = !state.coach || state.seat === null;
    this.#teach.setAttribute("aria-disabled", String(!mine));
    this.#undo.hidden = !hasUndo(state);
    this.#undo.setAttribute("aria-disabled", String(!canUndo(state)));
    this.#say.hidden = !hasCompany(state) && this.#app.chat.lines.length === 0;
    this.#piles.draw(played);
    this.#announced.hidden = !hasAnnouncements(state.deal);
    const call = this.#notices.knock(state) ? t("notice.knockTitle") : mine && t("table.yourTurn");
    document.title = call ? `● ${call} · ${t("app.name")}` : t("app.name");
    this.#tick();
    if (!state.turn) this.#alertedTurn = null;
    else if (newTurn !== null) this.#alertToTurn(newTurn, wait);
  }

  #tick() {
    const state = this.#state;
    const { turn, settings } = state;
    const left = turn?.deadline ? Math.max(0, turn.deadline - this.#app.client.now()) / 1000 : null;
    for (const { seat } of state.seats) {
      const seconds = left !== null && seat === turn?.seat ? Math.min(left, settings.clock) : null;
      this.#view.seat(seat).showClock(seconds, settings.clock);
    }
    this.#notices.draw(state);
    const asked = this.#legal.length > 0 && this.#forcedTurn !== turn?.number;
    this.#dialogs.draw(state, asked, left === null ? null : Math.min(left, settings.clock));
  }

  /** Rings, announces the turn and moves the focus, unless its only move is to be made after a `wait`. @param {number} turn @param {number | null} wait */
  #alertToTurn(turn, wait) {
    this.#alertedTurn = turn;
    const { seat, seats, practice } = this.#state;
    if (seat !== null && seats[seat].stand_in) return;
    if (wait !== null) {
      const [only] = this.#legal;
      setTimeout(() => !this.#signal.aborted && this.#state.turn?.number === turn && this.#play(only), wait);
      return;
    }
    if (practice?.lesson) this.#askCoach();
    this.#app.chime.ring();
    // Deferred, so that the move before is announced first.
    setTimeout(() => this.#app.announce(t("table.yourTurn")));
    if (!document.activeElement?.closest(".bar, .notices")) this.#focus();
  }

  /** Whether the focus is at the table, or nowhere. From a dialog or from the chat it is never taken. */
  get #holdsFocus() {
    const active = document.activeElement;
    const here = !active || active.contains(this.node) || this.#view.node.contains(active);
    return here && !document.querySelector("dialog[open]");
  }

  /** After a dialog, a player's focus goes back to their cards, or to whatever they are being asked. */
  #returnToPlay() {
    if (this.#signal.aborted || this.#state.seat === null || !this.#holdsFocus) return;
    focus(this.#view.hand.node.querySelector('[tabindex="0"]'));
    this.#focus();
  }

  #focus() {
    if (!this.#holdsFocus) return;
    this.#prompt.focus();
    this.#view.hand.focus();
    this.#scorePanel.focus();
  }

  /** @param {string} card */
  #choose(card) {
    if (this.#legal.includes(card)) return this.#play(card);
    const { turn, deal } = this.#state;
    if (this.#legal.length === 0) return;
    if (this.#prompt.box.offer(suitOf(card))) return;
    // During the bidding the hub lists no forbidden cards.
    const rule = turn?.forbidden?.[card] ?? "bid_first";
    const led = t(`suit.${suitOf(deal?.trick[0]?.card ?? "")}`);
    this.#view.hand.lift(null);
    this.#view.hand.shake(card);
    // In all-trump "the highest trump" could be of any suit, so that sentence names the suit.
    const key = rule === "overtrump" && !isSuit(deal?.trump ?? "") ? "table.beatInAllTrump" : `rule.${rule}`;
    this.#showObjection(has(key) ? t(key, { suit: led }) : t("error.illegal_move"));
  }

  /** @param {string} objection */
  #showObjection(objection) {
    this.#objection = objection;
    this.#draw();
  }

  /** @param {string} move */
  #play(move) {
    if (this.#legal.includes(move)) this.#answer((turn) => this.#app.client.move(turn, move));
  }

  #claim() {
    if (this.#legal.length > 0) this.#answer((turn) => this.#app.client.ask("claim", { turn }));
  }

  /** @param {(turn: number) => Promise<unknown>} send */
  async #answer(send) {
    const { turn } = this.#state;
    if (!turn) return;
    const { client } = this.#app;
    this.#answeredTurn = turn.number;
    this.#forced.played();
    this.#draw();
    this.#sending = true;
    const played = await this.#app.attempt(send(turn.number).then(() => true));
    this.#sending = false;
    if (!played && client.state) this.#jumpTo(client.state);
  }

  #showValues() {
    /** @param {Snapshot} state */
    const trump = ({ deal }) => deal?.trump ?? this.#prompt.box.trump ?? "H";
    this.#dialogs.open(t("values.title"), trump, (state) => cardValues(trump(state)));
  }

  #askCoach() {
    if (this.#legal.length > 0) this.#coach.ask(this.#state);
  }

  /** @param {HintFrame | null} hint */
  #advise(hint) {
    if (hint) this.#waitingText = t("coach.thinking");
    this.#view.hand.pointed = null;
    const current = hint && this.#coach.hintFor(this.#state);
    if (current && this.#state.hand.includes(current.move)) this.#view.hand.lift(current.move);
    else if (current) this.#prompt.box.prepare(current.move);
    this.#showObjection("");
    if (current) this.#focus();
  }
}

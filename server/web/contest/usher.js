// Takes a player to their table when a round begins, and back to the standings when its game ends.
// Where that would interrupt them, it only calls.
/** @import { App } from "../core/app.js" */
/** @import { Contest } from "./following.js" */
import { iconButton, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { addressIsOf } from "../core/navigation.js";
import { CONTEST_PAGES, route } from "../core/router.js";
import { Following } from "./following.js";

/** Milliseconds for which the last deal's score stays, at the normal pace. */
const READING_TIME = 14_000;
/** A notice covers part of the table, so it goes by itself. The contest's page keeps it. */
const NOTICE_TIME = 15_000;

/** @type {WeakMap<App, Usher>} */
const ushers = new WeakMap();

/** A page has one, from when it first meets a contest. @param {App} app */
export function usherFor(app) {
  const usher = ushers.get(app) ?? new Usher(app);
  ushers.set(app, usher);
  return usher;
}

/** @param {Contest} contest */
const roundCall = ({ you, tables, round }) =>
  t("fixture.call", { round, table: tables.find(({ room }) => room === you.room)?.table ?? 0 });

class Usher {
  #banner = h("div", { id: "call", class: "callout", role: "status" });
  /** The rooms to which the player has been taken or called. Whoever leaves one is not dragged back. */
  #called = new Set();
  /** Whether this page has seen the contest at a time when the player had no table. */
  #waited = false;
  /** Another device took the seat, so that is where the player is. */
  #displaced = false;
  #noticeRead = "";
  #noticeTimer = 0;
  #rungFor = "";
  #notifiedOf = "";
  /** @type {{room: string, timer: number} | null} */
  #returning = null;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.following = new Following(app.client, app.prefs);
    const look = () => this.#look();
    this.following.listen(look);
    app.client.listen({ snapshot: look, events: look, ejected: (reason) => this.#putOut(reason) });
    document.addEventListener("visibilitychange", look);
    document.addEventListener("screenchange", look);
    document.body.append(this.#banner);
  }

  /** Follows a contest, unless it does already. A refusal leaves it following none. @param {string} code */
  attend(code) {
    if (this.following.state?.contest !== code) this.following.follow(code).catch(() => {});
  }

  goToTable() {
    const { client } = this.#app;
    const room = this.following.state?.you.room;
    if (!room) return;
    this.#called.add(room);
    this.#displaced = false;
    if (client.state?.room === room && client.state.seat !== null) this.#app.go(`room=${room}`);
    else this.#app.enter("join", { room });
  }

  #look() {
    const contest = this.following.state;
    const { state } = this.#app.client;
    if (state?.fixture && state.seat !== null) this.#called.add(state.room);
    this.#leaveFinishedTable();
    if (contest && !contest.you.room) this.#waited = true;
    if (contest?.you.room && !this.#called.has(contest.you.room) && this.#mayLead()) this.goToTable();
    this.#drawBanner(contest);
    this.#notify(contest);
  }

  /** Tells a page in the background of each table once, unless the player is already at it. @param {Contest | null} contest */
  #notify(contest) {
    const { alerts } = this.#app;
    const room = contest?.you.room;
    if (!room || this.#called.has(room)) return alerts.withdraw("round");
    if (room === this.#notifiedOf || !document.hidden) return;
    this.#notifiedOf = room;
    alerts.tell({ tag: "round", title: roundCall(contest), body: contest.name });
  }

  #mayLead() {
    const { state } = this.#app.client;
    const { name } = route();
    const playing = state && state.seat !== null && state.phase !== "over";
    const expected = name === "contest" || (this.#waited && !["desk", "projector"].includes(name));
    return expected && !playing && !document.hidden && !this.#displaced;
  }

  #leaveFinishedTable() {
    const { client, prefs } = this.#app;
    const { state } = client;
    const room = state?.fixture && state.phase === "over" ? state.room : "";
    if (room && !addressIsOf(room) && route().name !== "review") client.leave();
    if (room === (this.#returning?.room ?? "")) return;
    clearTimeout(this.#returning?.timer);
    const back = () => {
      if (document.querySelector("dialog[open]")) this.#returning = { room, timer: setTimeout(back, 1000) };
      else if (client.state?.fixture && addressIsOf(room))
        this.#app.leaveFor(`contest=${client.state.fixture.contest}`);
    };
    this.#returning = room ? { room, timer: setTimeout(back, READING_TIME * prefs.get("pace")) } : null;
  }

  /** @param {string} reason */
  #putOut(reason) {
    const contest = this.following.state;
    if (!contest?.tables.some(({ room }) => addressIsOf(room))) return;
    // The pair has withdrawn, or a substitute has the seat. The contest's page says which.
    if (reason !== "replaced") this.#app.leaveFor(`contest=${contest.contest}`);
    else this.#displaced = true;
  }

  /** @param {Contest | null} contest */
  #drawBanner(contest) {
    const { name } = route();
    const call = contest && name !== "projector" ? this.#callText(contest) : "";
    const showsNotice = CONTEST_PAGES.includes(name);
    if (showsNotice && contest) this.#noticeRead = contest.notice;
    const notice = contest && contest.notice !== this.#noticeRead ? contest.notice : "";
    if (call && call !== this.#rungFor) this.#app.chime.ring();
    this.#rungFor = call;
    const read = () => {
      this.#noticeRead = notice;
      this.#look();
    };
    const fresh = paint(this.#banner, [call, notice, document.hidden, document.documentElement.lang], () => [
      notice && h("div", "paper", h("p", { dir: "auto" }, notice), iconButton("close", t("app.close"), read)),
      call &&
        h(
          "div",
          "paper",
          h("p", "", call),
          primary(t("fixture.go"), () => this.goToTable()),
        ),
    ]);
    if (!fresh) return;
    clearTimeout(this.#noticeTimer);
    if (notice && !document.hidden) this.#noticeTimer = setTimeout(read, NOTICE_TIME);
  }

  /** @param {Contest} contest */
  #callText(contest) {
    const { you } = contest;
    const { state } = this.#app.client;
    const seated = state?.room === you.room && state.seat !== null;
    if (!you.room || (addressIsOf(you.room) && (seated || !state))) return "";
    if (seated && state.turn?.legal) return t("table.yourTurn");
    // That page has a button of its own.
    if (route().name === "contest" && !document.hidden) return "";
    return roundCall(contest);
  }
}

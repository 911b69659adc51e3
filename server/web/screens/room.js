// Shows a room: its waiting room, its table, or its door to a viewer who is not inside.
/** @import { App, Screen } from "../core/app.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { lazy, lazyForContest } from "../core/lazy.js";
import { addressIsOf, roomAddress } from "../core/navigation.js";
import { ScreenSlot } from "../core/router.js";
import { attendContest } from "../lobby/contests.js";
import { Refusal } from "../net/socket.js";
import { followRequests } from "../seating/outcomes.js";
import { doorScreen } from "./door.js";
import { waitingScreen } from "./waiting.js";

const loadTable = () => import("./table.js");
const tableScreen = lazy(loadTable, "auction", "coach");
const fixtureScreen = lazyForContest(() => import("./fixture.js"));

/** A link takes back a seat that the reader holds, and never a new one: mail scanners open links too. @type {Screen} */
export const roomScreen = (app, signal, room) =>
  visit(app, signal, room, () => app.client.enter("join", { room, returning: true }));

/** @type {Screen} */
export const watchScreen = (app, signal, room) => visit(app, signal, room, () => app.client.enter("watch", { room }));

/** An installed page has no Back button, so this has its own way out. */
const connecting = () =>
  h(
    "div",
    "page centred",
    h(
      "div",
      "stack",
      h("p", "quiet", t("connection.connecting")),
      h("a", { class: "button", href: "#" }, t("app.home")),
    ),
  );

/** @param {App} app @param {AbortSignal} signal @param {string} room @param {() => Promise<unknown>} enter */
function visit(app, signal, room, enter) {
  const { client, prefs } = app;
  const node = h("div", "room", connecting());
  const slot = new ScreenSlot(node, signal);
  let showing = "";
  let noted = "";

  const follow = () => {
    const state = client.state;
    if (!state) return;
    const seatedAt = state.seat === null ? "" : state.room;
    if (seatedAt !== noted) prefs.set("seatedAt", seatedAt);
    noted = seatedAt;
    const waiting = state.phase === "waiting";
    // With company a game may start at any moment. If this fails, `lazy` says so when the table is needed.
    if (waiting && state.seats.filter(({ player }) => player).length > 1) loadTable().catch(() => {});
    const wanted = `${state.room} ${waiting || state.seat}`;
    // The address changes before the page is told, so the reader may already be on the way elsewhere.
    if (addressIsOf(state.room)) {
      if (location.hash !== `#${roomAddress(state)}`) app.replace(roomAddress(state));
      if (state.seat !== null) app.navigation.keepBackInside();
    }
    if (wanted === showing) return;
    showing = wanted;
    if (state.fixture) attendContest(app, state.fixture.contest);
    slot.show((until) => {
      if (!waiting) return tableScreen(app, until, state.room);
      return state.fixture ? fixtureScreen(app, until, state.room) : waitingScreen(app, until, state);
    });
  };
  /** @param {string} reason */
  const showDoor = (reason) => {
    showing = noted = "";
    if (reason !== "replaced" && addressIsOf(prefs.get("seatedAt"))) prefs.set("seatedAt", "");
    slot.show((until) => doorScreen(app, until, room, reason));
  };

  client.listen({ snapshot: follow, events: follow, ejected: showDoor }, signal);
  followRequests(app, signal);
  app.chat.follow(signal);
  if (client.state) follow();
  else {
    enter().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      const newcomer = error.code === "not_seated" && !addressIsOf(prefs.get("seatedAt"));
      if (!signal.aborted && error.code !== "dropped") showDoor(newcomer ? "" : error.code);
    });
  }
  return node;
}

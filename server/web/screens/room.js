// Shows a room: its waiting room, its table, or the door screen when the viewer cannot come in.
/** @import { App, Screen } from "../core/app.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { route, ScreenSlot } from "../core/router.js";
import { Refusal } from "../net/socket.js";
import { doorScreen } from "./door.js";
import { tableScreen } from "./table.js";
import { waitingScreen } from "./waiting.js";

/** @type {Screen} */
export const roomScreen = (app, signal, room) => visit(app, signal, room, "join");

/** @type {Screen} */
export const watchScreen = (app, signal, room) => visit(app, signal, room, "watch");

/** @param {App} app @param {AbortSignal} signal @param {string} room @param {"join" | "watch"} request */
function visit(app, signal, room, request) {
  const { client } = app;
  const node = h("div", "room", h("p", "page centred quiet", t("connection.connecting")));
  const slot = new ScreenSlot(node, signal);
  const typed = room;
  let showing = "";

  const follow = () => {
    const state = client.state;
    if (!state) return;
    const waiting = state.phase === "waiting";
    const wanted = `${state.room} ${waiting || state.seat}`;
    // So that a reload brings a spectator back as a spectator.
    const address = `#${state.seat === null ? "watch" : "room"}=${state.room}`;
    // The address changes before the page is told, so the reader may already be on the way elsewhere.
    const here = state.room === room.toUpperCase() && [typed, state.room].includes(route().argument);
    if (here && location.hash !== address) history.replaceState(null, "", address);
    if (wanted === showing) return;
    showing = wanted;
    slot.show((until) => (waiting ? waitingScreen : tableScreen)(app, until, state));
  };
  /** @param {string} reason */
  const turnAway = (reason) => {
    showing = "";
    slot.show((until) => doorScreen(app, until, room, reason));
  };

  client.listen({ snapshot: follow, events: follow, ejected: turnAway }, signal);
  if (client.state) follow();
  else {
    client.enter(request, { room }).then(
      (state) => {
        room = state.room;
        if (!signal.aborted) follow();
      },
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        if (!signal.aborted && error.code !== "dropped") turnAway(error.code);
      },
    );
  }
  return node;
}

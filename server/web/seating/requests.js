// Asking for a seat: another player's, by a swap, or the next free one, in the queue.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { button, primary } from "../core/controls.js";
import { isolate, list, t } from "../core/i18n.js";
import { nameAt, nameOf } from "../core/wording.js";
import { allows } from "../net/allows.js";
import { notice } from "../table/notice.js";

/** The requests to swap that the viewer has made, or is to answer. @param {App} app @param {Snapshot} state */
export function swapNotices(app, state) {
  const me = app.client.me?.player;
  /** @param {string} player */
  const name = (player) =>
    nameAt(
      state,
      state.seats.findIndex((seat) => seat.player === player),
    );
  /** @param {string} player */
  const seated = (player) => state.seats.some((seat) => seat.player === player);
  const swaps = (state.swaps ?? []).filter(({ player, other }) => seated(player) && seated(other));
  return swaps.map(({ player, other }) => {
    if (player === me) {
      const withdraw = button(t("app.cancel"), () => app.send("swap", { player: null }));
      return notice(t("swap.asked", { name: name(other) }), withdraw);
    }
    /** @param {boolean} accept */
    const answer = (accept) => () => app.send("answer_swap", { player, accept });
    return (
      other === me &&
      notice(
        t("swap.asks", { name: name(player) }),
        button(t("notice.refuse"), answer(false)),
        primary(t("swap.accept"), answer(true)),
      )
    );
  });
}

/** Who waits for a seat, or nothing. @param {App} app @param {Snapshot} state */
export function queueText(app, { seats, queue = [] }) {
  const company = { seats: [...seats, ...queue], me: app.client.me?.player };
  return queue.length > 0 && t("queue.names", { names: list(queue.map((each) => isolate(nameOf(company, each)))) });
}

/** For a spectator at a public table: a way into the queue, or their place in it. @param {App} app @param {Snapshot} state */
export function queueNotice(app, state) {
  if (state.seat !== null || !allows(state, "reserve")) return null;
  const { room, queue, terms } = state;
  const place = queue.findIndex(({ player }) => player === app.client.me?.player) + 1;
  if (place > 0) {
    const withdraw = button(t("app.cancel"), () => app.send("reserve", { room, on: false }));
    const soon = state.phase === "playing" && state.ranked ? "queue.placeAfterGame" : "queue.place";
    return notice(t(soon, { place }), withdraw);
  }
  const ask = primary(t("menu.askSeat"), () => app.send("reserve", { room, terms }));
  return notice(t("queue.watching"), ask);
}

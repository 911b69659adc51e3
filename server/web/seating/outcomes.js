// What became of the viewer's request for a seat or a swap, which the table alone would not tell them.
/** @import { App } from "../core/app.js" */
import { t } from "../core/i18n.js";

/** @param {App} app @param {AbortSignal} signal */
export function followRequests(app, signal) {
  const { client } = app;
  /** The seat from which the viewer has asked to swap. @type {number | null} */
  let swappingFrom = null;
  /** The hub forgets a place in the queue with the connection, so after a reload it is asked for again. @type {number | null} */
  let termsToQueueOn = history.state?.queuedOn ?? null;

  const follow = () => {
    const { state, me } = client;
    if (!state) return;
    const swapping = state.swaps?.some(({ player }) => player === me?.player);
    if (!swapping && swappingFrom !== null && swappingFrom === state.seat) app.toast(t("swap.notMade"));
    swappingFrom = swapping ? state.seat : null;

    if (termsToQueueOn !== null && state.seat === null)
      app.send("reserve", { room: state.room, terms: termsToQueueOn });
    termsToQueueOn = null;
    const noted = history.state?.queuedOn ?? null;
    const queuedOn = state.queue?.some(({ player }) => player === me?.player) ? (noted ?? state.terms) : null;
    if (queuedOn !== noted) history.replaceState({ ...history.state, queuedOn }, "");
  };
  client.listen(
    {
      snapshot: follow,
      events: follow,
      frame: (frame) => frame.type === "verdict" && frame.accepted && app.toast(t("queue.seated")),
    },
    signal,
  );
}

/** @import { App } from "../core/app.js" */
import { loadSocial } from "./loading.js";

/**
 * A list of the friends who are online, to invite to this room or to a new one. It is empty while none is.
 * @param {App} app @param {HTMLElement} region @param {AbortSignal} signal @param {string} [room]
 */
export function offerFriends(app, region, signal, room) {
  const untilShown = new AbortController();
  const look = async () => {
    if (!app.circle.state.friends.some(({ online }) => online)) return;
    untilShown.abort();
    const loaded = await loadSocial(app, () => import("./online.js"));
    if (!signal.aborted) loaded?.showOnlineFriends(app, region, signal, room);
  };
  signal.addEventListener("abort", () => untilShown.abort());
  app.circle.listen(look, untilShown.signal);
  look();
  return region;
}

// The table that the reader of a review still sits at, and which may be waiting for them.
/** @import { App } from "../core/app.js" */
import { primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { list, t } from "../core/i18n.js";
import { roomAddress } from "../core/navigation.js";
import { nameAt } from "../core/wording.js";
import { notice } from "../table/notice.js";

/** @param {App} app */
export const backToTable = (app) => app.go(app.client.state ? roomAddress(app.client.state) : "");

/** @param {App} app @param {AbortSignal} signal */
export function rematchNotice(app, signal) {
  const node = h("div", { class: "rematch-call", role: "status" });
  const draw = () => {
    const { state } = app.client;
    const awaited = state && state.seat !== null && !state.rematch.includes(state.seat);
    const keen = awaited ? state.rematch.map((seat) => nameAt(state, seat)) : [];
    const back = primary(t("review.toTable"), () => backToTable(app));
    paint(node, keen, () => keen.length > 0 && notice(t("over.keen", { name: list(keen) }), back));
  };
  app.client.listen({ snapshot: draw, events: draw, ejected: draw }, signal);
  draw();
  return node;
}

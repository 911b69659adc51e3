// The question before somebody walks out of a game.
/** @import { Snapshot } from "../net/types.js" */
import { button, dialog, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {Snapshot} state */
export const isPlayingWithOthers = (state) => state.seat !== null && state.phase === "playing" && !state.solo;

/**
 * Whether the viewer means to leave. It asks only when others would be left in mid-game, and does not itself leave.
 * @param {Snapshot} state @returns {Promise<boolean>}
 */
export function askToLeave(state) {
  if (state.seat === null || !isPlayingWithOthers(state)) return Promise.resolve(true);
  const loses = state.ranked && !state.spared?.includes(state.seat);
  return new Promise((answer) => {
    const leave = () => {
      answer(true);
      node.close();
    };
    const node = dialog(
      t("menu.leave"),
      h("p", "", t("menu.leaveWarning")),
      loses && h("p", "", t("menu.leaveRanked")),
      h(
        "div",
        "actions",
        button(t("app.cancel"), () => node.close()),
        primary(t("menu.leave"), leave),
      ),
    );
    node.addEventListener("close", () => answer(false));
  });
}

/** Leaves the table for Home, if the viewer means to. @param {{leave: () => void}} app @param {Snapshot} state */
export async function leaveTable(app, state) {
  if (await askToLeave(state)) app.leave();
}

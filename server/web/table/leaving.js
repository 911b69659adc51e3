// The question before somebody walks out of a game.
/** @import { Snapshot } from "../net/types.js" */
import { button, dialog, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {Snapshot} state */
export const isPlayingWithOthers = (state) => state.seat !== null && state.phase === "playing" && !state.solo;

/** Whether others may want a rematch with the viewer. @param {Snapshot} state */
export const isBetweenGamesWithOthers = ({ seat, phase, seats, fixture }) =>
  !fixture && seat !== null && phase === "over" && seats.some((other) => other.player && other.seat !== seat);

/**
 * Asks whether the viewer means to leave. It does not itself leave.
 * @param {Snapshot} state @returns {Promise<boolean>}
 */
export function askToLeave(state) {
  const playing = state.phase === "playing";
  const loses = playing && state.ranked && !state.spared?.includes(state.seat ?? -1);
  return new Promise((answer) => {
    const leave = () => {
      answer(true);
      node.close();
    };
    const node = dialog(
      t("menu.leave"),
      h("p", "", t(playing ? "menu.leaveWarning" : "menu.leaveSeat")),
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

/**
 * Leaves the table for Home or its contest, if the viewer means to.
 * @param {{leave: () => void, leaveFor: (address: string) => void}} app @param {Snapshot} state
 */
export async function leaveTable(app, state) {
  if (isPlayingWithOthers(state) && !(await askToLeave(state))) return;
  if (state.fixture) app.leaveFor(`contest=${state.fixture.contest}`);
  else app.leave();
}

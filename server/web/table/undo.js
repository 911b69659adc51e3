// Taking a move back.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { confirm } from "../core/controls.js";
import { t } from "../core/i18n.js";
import { allPlays } from "../core/moves.js";
import { allows } from "../net/allows.js";

/** @param {Snapshot} state */
export const hasUndo = (state) =>
  state.solo && state.seat !== null && state.phase === "playing" && allows(state, "undo");

/** Whether the viewer has moved in this deal. @param {Snapshot} state */
export const canUndo = ({ deal, seat, practice }) =>
  Boolean(deal && [...deal.bids, ...allPlays(deal)].slice(practice?.index).some((move) => move.seat === seat));

/** @param {App} app @param {Snapshot} state */
export function undo(app, state) {
  if (!canUndo(state)) return;
  const send = () => app.send("undo", { undos: state.undos });
  if (state.ranked) confirm(t("coach.warningTitle"), t("undo.warning"), t("undo.anyway"), send);
  else send();
}

/** @param {App} app @param {AbortSignal} signal */
export function undoByKey(app, signal) {
  /** @param {KeyboardEvent} event */
  const press = ({ key, ctrlKey, metaKey, repeat, target }) => {
    const { state } = app.client;
    if (key !== "z" || !(ctrlKey || metaKey) || repeat || document.querySelector("dialog[open]")) return;
    if (target instanceof HTMLInputElement && target.type === "text") return;
    if (state && hasUndo(state)) undo(app, state);
  };
  document.addEventListener("keydown", press, { signal });
}

// Notifies a player whose page is in the background that the table waits for them.
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Client } from "../net/client.js" */
/** @import { Snapshot } from "../net/types.js" */
/** @import { Alerts } from "./alerts.js" */
import { isolate, list, t } from "../core/i18n.js";
import { isPass } from "../core/moves.js";

/** Not if a bot plays for the viewer, nor if the table makes their only move. @param {Snapshot} state @param {Prefs} prefs */
function mustChoose({ turn, seat, seats, hand, phase }, prefs) {
  const legal = turn?.legal ?? [];
  if (phase !== "playing" || legal.length === 0 || seat === null || seats[seat].stand_in) return false;
  return legal.length > 1 || !(isPass(legal[0]) || hand.length === 1 || prefs.get("autoPlay"));
}

/** @param {Client} client @param {Alerts} alerts @param {Prefs} prefs */
export function followTurns(client, alerts, prefs) {
  /** The turn that needs no more telling. */
  let known = "";
  const look = () => {
    const { state } = client;
    if (!state || !mustChoose(state, prefs)) return alerts.withdraw("turn");
    const turn = `${state.game} ${state.turn?.number}`;
    if (turn === known) return;
    // Whoever turns away from their own turn is reminded only if that keeps people waiting.
    if (document.hidden || state.solo) known = turn;
    const others = state.seats.flatMap(({ seat, player, name }) =>
      player && seat !== state.seat ? isolate(name ?? "") : [],
    );
    alerts.tell({ tag: "turn", title: t("table.yourTurn"), body: others.length ? list(others) : t("app.name") });
  };
  client.listen({ snapshot: look, events: look, ejected: look });
  document.addEventListener("visibilitychange", look);
}

// Offers notifications once: in a waiting room, to somebody who has been away from a table with company.
/** @import { Prefs } from "../core/prefs.js" */
/** @import { Client } from "../net/client.js" */
/** @import { Alerts } from "./alerts.js" */
import { button, iconButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { stylesheet } from "../core/lazy.js";

/** @param {Client} client @param {Alerts} alerts @param {Prefs} prefs */
export function offerAlerts(client, alerts, prefs) {
  const unasked = () =>
    alerts.possible && !alerts.on && Notification.permission !== "denied" && !prefs.get("notifyOffered");
  if (!unasked()) return;
  const node = h("aside", { class: "alerts-offer paper", "aria-label": t("device.notify") });
  let hasBeenAway = false;

  const accept = () => {
    node.remove();
    alerts.turn(true);
  };
  const look = async () => {
    const { state } = client;
    const seated = state !== null && state.seat !== null && !state.solo;
    hasBeenAway ||= seated && document.hidden;
    if (!seated || state.phase !== "waiting") return node.remove();
    if (!hasBeenAway || document.hidden || !unasked()) return;
    prefs.set("notifyOffered", true);
    await stylesheet("device")?.catch(() => {});
    const close = iconButton("close", t("app.close"), () => node.remove());
    node.replaceChildren(h("p", "", t("device.offer")), button(t("device.accept"), accept), close);
    if (client.state?.phase === "waiting") document.getElementById("screen")?.before(node);
  };
  client.listen({ snapshot: look, events: look, ejected: look });
  document.addEventListener("visibilitychange", look);
  document.addEventListener("screenchange", look);
}

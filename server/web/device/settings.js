// The rows of Settings for notifications and for installing. Each is there only where it can work.
/** @import { Alerts } from "./alerts.js" */
/** @import { Installation } from "./installation.js" */
import { button, toggle } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {{alerts: Alerts, installation: Installation}} app */
export const deviceSettings = ({ alerts, installation }) =>
  isSecureContext ? [alerts.possible && alertsSwitch(alerts), installRow(installation)] : null;

/** @param {Alerts} alerts */
function alertsSwitch(alerts) {
  const help = () => t(Notification.permission === "denied" ? "device.blocked" : "device.notifyHelp");
  /** @param {boolean} on */
  const change = async (on) => {
    await alerts.turn(on);
    /** @type {HTMLInputElement} */ (row.querySelector("input")).checked = alerts.on;
    row.querySelector("small")?.replaceChildren(help());
  };
  const row = toggle(t("device.notify"), alerts.on, change, help());
  return row;
}

/** @param {Installation} installation */
function installRow(installation) {
  if (installation.byHand)
    return h("div", "field", h("span", "", t("device.app"), h("small", "", t("device.installByHand"))));
  const install = button(t("device.install"), () => installation.install());
  const row = h("div", { class: "field", hidden: !installation.offered }, h("span", "", t("device.app")), install);
  const follow = () => {
    row.hidden = !installation.offered;
    if (!row.isConnected) installation.removeEventListener("change", follow);
  };
  installation.addEventListener("change", follow);
  return row;
}

// What the table says while the first deal waits for the players' nonces.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

// The nonces usually come at once, and the hub waits up to 10 s for a slow one.
const USUAL_WAIT = 2000;

export function shufflingLine() {
  const line = h("p", "pulse", t("table.shuffling"));
  setTimeout(() => line.replaceChildren(t("fair.slowShuffle")), USUAL_WAIT);
  return line;
}

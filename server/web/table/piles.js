// The tricks that each team has won, as two piles. Pressing them shows the last trick.
/** @import { Snapshot } from "../net/types.js" */
import { button } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { teamOrder } from "../core/wording.js";
import { tricksWon, tricksWonText } from "./lookups.js";

export class Piles {
  #piles = [0, 1].map((side) => h("span", { class: `pile side-${side}`, "aria-hidden": true }));
  #label = h("span", "unseen");

  /** @param {() => void} open */
  constructor(open) {
    this.node = button([this.#label, ...this.#piles], open, { class: "round piles", "data-key": "last" });
  }

  /** @param {Snapshot} state */
  draw(state) {
    const { deal } = state;
    this.node.hidden = !deal?.trump;
    if (!deal) return;
    const label = `${t("table.lastTrick")}. ${tricksWonText(state)}`;
    this.#label.textContent = this.node.title = label;
    for (const [i, team] of teamOrder(state).entries()) {
      const count = tricksWon(deal, team);
      paint(this.#piles[i], count, () => h("b", { class: count ? "won" : null, "--height": count }, num(count)));
    }
  }
}

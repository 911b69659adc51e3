// The contract, or the highest bid so far, always in view. Pressing it shows all the bidding.
/** @import { Snapshot } from "../net/types.js" */
import { isSuit } from "../art/suits.js";
import { button, dialog } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasAuction, passesBy, standingBid } from "../core/moves.js";
import { doubledText, namedTrump, takenByText, timesText, valueText } from "./bid_words.js";
import { allBids } from "./lookups.js";

export class ContractPlate {
  /** @type {Snapshot | null} */
  #state = null;
  /** The dialog's content, which follows the bidding while it is open. */
  #bids = h("div");
  node = button(null, () => this.#open(), { class: "trump-plate", title: t("bid.all") });

  /** @param {Snapshot} state */
  draw(state) {
    this.#state = state;
    const { deal } = state;
    const contract = deal && standingBid(deal.bids);
    const detail = contract ? takenByText(state, contract.taker) : roundText(state);
    const doubled = contract && doubledText(contract);
    const settled = Boolean(deal?.trump);
    this.node.classList.toggle("raised", Boolean(doubled));
    paint(this.node, [contract, detail, settled], () => [
      h("span", "unseen", t("bid.all")),
      contract
        ? h("span", `coin${settled ? "" : " offered"}`, namedTrump(contract.trump))
        : h("span", { class: "coin open", "aria-hidden": true }, "?"),
      h("span", "what", h("b", "", titleText(contract)), h("small", "", detail)),
      doubled && h("span", "doubled", doubled, " ", timesText(contract.multiplier ?? 1)),
    ]);
    if (this.#bids.isConnected) this.#drawBids(state);
  }

  #open() {
    if (!this.#state) return;
    this.#drawBids(this.#state);
    dialog(t("bid.all"), this.#bids);
  }

  /** @param {Snapshot} state */
  #drawBids(state) {
    const { deal, seats } = state;
    paint(this.#bids, [deal?.number, deal?.bids, deal?.trump, seats], () => allBids(state));
  }
}

/** @param {import("../core/moves.js").Contract | null} contract */
function titleText(contract) {
  if (contract?.value) return valueText(contract.value);
  return contract && !isSuit(contract.trump) ? t(`suit.${contract.trump}`) : t("table.trump");
}

/** @param {Snapshot} state */
function roundText({ deal, seats }) {
  if (!deal) return "";
  if (hasAuction(deal)) return t("bid.none");
  return t(seats.every(({ seat }) => passesBy(deal, seat) > 0) ? "bid.roundTwo" : "bid.roundOne");
}

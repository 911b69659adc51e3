// The contract, or the highest bid so far, always in view. Pressing it shows all the bidding.
/** @import { Snapshot } from "../net/types.js" */
import { isSuit } from "../art/suits.js";
import { button } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasAuction, passesBy, standingBid } from "../core/moves.js";
import { phraseWithName } from "../core/wording.js";
import { doubledText, namedTrump, takenByText, timesText, valueText } from "./bid_words.js";

export class ContractPlate {
  /** @param {() => void} open */
  constructor(open) {
    this.node = button(null, open, { class: "trump-plate", title: t("bid.all") });
  }

  /** @param {Snapshot} state */
  draw(state) {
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
      h(
        "span",
        "what",
        h("b", "", titleText(contract)),
        h("small", "", contract ? takenBy(state, contract.taker) : detail),
      ),
      doubled && h("span", "doubled", doubled, " ", timesText(contract.multiplier ?? 1)),
    ]);
  }
}

/** @param {Snapshot} state @param {number} taker */
const takenBy = (state, taker) =>
  taker === state.seat ? t("table.takenByYou") : phraseWithName("table.takenBy", state, taker);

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

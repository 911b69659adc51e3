// Bids and contracts: in words for a sentence or a screen reader, and in signs for the eye.
/** @import { Leaf } from "../core/dom.js" */
/** @import { Contract } from "../core/moves.js" */
/** @import { Seating } from "../core/types.js" */
import { isSuit, suitSign } from "../art/suits.js";
import { h } from "../core/dom.js";
import { inRow, num, t } from "../core/i18n.js";
import { bidValue, isPass, multiplierOf, trumpOf } from "../core/moves.js";
import { CAPOT_BID } from "../core/rules.js";
import { nameAt, nameLabel } from "../core/wording.js";

/** A suit's sign, or the short name of no-trump or all-trump. @param {string} trump */
export const trumpSign = (trump) =>
  isSuit(trump) ? suitSign(trump) : h("span", { class: "trump-word", "aria-hidden": true }, t(`short.${trump}`));

/** That sign, named for a screen reader. @param {string} trump */
export const namedTrump = (trump) =>
  h("span", { class: "named", role: "img", "aria-label": t(`suit.${trump}`) }, trumpSign(trump));

/** "90", or "Capot". @param {number} value */
export const valueText = (value) => (value === CAPOT_BID ? t("bid.capot") : num(value));

/** "Coinché" or "Surcoinché", if the contract is. @param {{multiplier?: number}} contract */
export const doubledText = ({ multiplier = 1 }) =>
  multiplier > 1 && t(multiplier === multiplierOf("double") ? "bid.doubled" : "bid.redoubled");

/** "×2". @param {number} multiplier */
export const timesText = (multiplier) => `\u2066×${num(multiplier)}\u2069`;

/** "90 in hearts", or just "hearts" for a take. @param {Pick<Contract, "trump" | "value">} contract */
export function termsText({ trump, value }) {
  const suit = t(`suit.${trump}`);
  return value ? t("bid.terms", { value: valueText(value), suit }) : suit;
}

/** "Contract: 90 in hearts, by Sam. Coinché!" @param {Seating} table @param {Contract} contract */
export function contractText(table, contract) {
  const by = takenByText(table, contract.taker);
  return t("say.contract", { terms: inRow([termsText(contract), by, doubledText(contract)]) });
}

/** @param {Seating} table @param {number} seat */
export const takenByText = (table, seat) =>
  t(seat === table.seat ? "table.takenByYou" : "table.takenBy", { name: nameAt(table, seat) });

/** The bid as a button would name it: "Pass", "Take hearts", "Bid 90 in hearts", "Coinche". @param {string} move */
export function bidName(move) {
  const [trump, value] = [trumpOf(move), bidValue(move)];
  if (!trump) return t(isPass(move) ? "bid.pass" : `bid.call.${move}`);
  return value
    ? t("bid.bidTerms", { terms: termsText({ trump, value }) })
    : t("bid.takeSuit", { suit: t(`suit.${trump}`) });
}

/** The bid as it is said at the table: "Pass", "I take ♥", "90 ♥", "Coinche". @param {string} move @returns {Leaf[]} */
export function bidSaid(move) {
  const [trump, value] = [trumpOf(move), bidValue(move)];
  if (!trump) return [t(isPass(move) ? "bid.passed" : `bid.call.${move}`)];
  return [value ? valueText(value) : t("bid.took"), namedTrump(trump)];
}

/** The class that colours a bid. @param {string} move */
export const bidTone = (move) => (isPass(move) ? "muted" : trumpOf(move) ? "gold" : "doubling");

/** The contract and its taker, in a line. @param {Seating} table @param {Omit<Contract, "taker" | "trump"> & {taker: number | null, trump: string | null}} contract */
export function contractLabel(table, contract) {
  const { trump, taker, value } = contract;
  if (!trump || taker === null) return null;
  const doubled = doubledText(contract);
  return h(
    "span",
    "contract",
    h(
      "span",
      "bid-terms",
      value ? h("b", "", valueText(value)) : null,
      isSuit(trump) ? namedTrump(trump) : h("b", "", t(`suit.${trump}`)),
    ),
    nameLabel(table, table.seats[taker]),
    doubled && h("span", "doubled", doubled),
  );
}

// The controls for a game's length and its house rules.
/** @import { OptionName, Options } from "../core/games.js" */
import { choice, field, select, toggle } from "../core/controls.js";
import { h } from "../core/dom.js";
import { choicesOf, houseRulesOf } from "../core/games.js";
import { num, t } from "../core/i18n.js";
import { BID_ONLY_TARGET, CHOICES, PRESETS, RANGES, RANKED_TARGETS } from "../core/rules.js";

/** @typedef {(changes: Partial<Options>) => unknown} Change */

const TARGETS = { classic: [500, ...RANKED_TARGETS], coinche: [BID_ONLY_TARGET, 1500, PRESETS.coinche.target, 3000] };
const BY_DEALS = 0;

/** A target, or a number of deals in its place. @param {Options} options @param {Change} change */
export function lengthFields({ variant, target, deals }, change) {
  /** @type {[number, string][]} */
  const lengths = [...new Set([...TARGETS[variant], target])].sort((a, b) => a - b).map((each) => [each, num(each)]);
  lengths.push([BY_DEALS, t("plan.byDeals")]);
  /** @type {[number, string][]} */
  const counts = Array.from({ length: RANGES.deals[1] }, (_, i) => [i + 1, num(i + 1)]);
  return [
    choice(t("plan.target"), lengths, deals ? BY_DEALS : target, (length) =>
      change(length === BY_DEALS ? { deals: PRESETS.concours.deals } : { target: length, deals: 0 }),
    ),
    deals > 0 &&
      field(
        t("plan.deals"),
        select(t("plan.deals"), counts, deals, (count) => change({ deals: count })),
      ),
  ];
}

/** A control for each house rule that the variant has. @param {Options} options @param {Change} change */
export const houseRuleFields = (options, change) =>
  houseRulesOf(options.variant).map((name) =>
    name in CHOICES
      ? choiceField(name, options, change)
      : toggle(
          t(`option.name.${name}`),
          Boolean(options[name]),
          (on) => change({ [name]: on }),
          t(`option.help.${name}`),
        ),
  );

/** @param {OptionName} name @param {Options} options @param {Change} change */
function choiceField(name, options, change) {
  /** @type {[unknown, string][]} */
  const values = choicesOf(name, options.variant).map((value) => [
    value,
    typeof value === "number" ? num(value) : t(`option.value.${value}`),
  ]);
  const node = choice(t(`option.name.${name}`), values, options[name], (value) => change({ [name]: value }));
  node.querySelector("legend")?.append(h("small", "", t(`option.help.${name}`, { target: BID_ONLY_TARGET })));
  return node;
}

/** A change of scoring brings its usual target with it, unless the reader chose another. @param {Options} options @param {Partial<Options>} changes */
export function suggestedTarget(options, { scoring }) {
  /** @param {Options["scoring"]} way */
  const usual = (way) => (way === "bid_only" ? BID_ONLY_TARGET : PRESETS.coinche.target);
  return scoring && options.target === usual(options.scoring) ? usual(scoring) : options.target;
}

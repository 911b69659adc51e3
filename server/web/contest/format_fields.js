// The controls for a contest's format.
/** @import { ContestFormat } from "../net/types.js" */
import { choice, field, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";

export const MAX_ROUNDS = 10;
export const MAX_TITLE = 60;

/** @type {ContestFormat} */
export const USUAL_FORMAT = {
  rounds: 4,
  entry: "pairs",
  pairing: "standings",
  ranking: "points",
  odd: "bye",
  clock: 45,
  break: 0,
};

/** @param {string} label @param {number} least @param {number} most @param {number} chosen @param {(count: number) => unknown} change */
export function countField(label, least, most, chosen, change) {
  /** @type {[number, string][]} */
  const counts = Array.from({ length: most - least + 1 }, (_, n) => [least + n, num(least + n)]);
  return field(label, select(label, counts, chosen, change));
}

/** @param {number} chosen @param {(seconds: number) => unknown} change */
export function breakField(chosen, change) {
  /** @type {[number, string][]} */
  const breaks = [...new Set([0, 60, 120, 300, 600, 900, 1800, chosen])].map((seconds) => [
    seconds,
    seconds ? t("format.afterMinutes", { minutes: Math.ceil(seconds / 60) }) : t("format.onMyWord"),
  ]);
  return field(t("format.break"), select(t("format.break"), breaks, chosen, change));
}

/** What few clubs change. It writes to `format`. @param {ContestFormat} format */
export function rareFields(format) {
  /** @template {keyof ContestFormat} K @param {K} name @returns {(value: ContestFormat[K]) => unknown} */
  const set = (name) => (value) => Object.assign(format, { [name]: value });
  /** @type {[number, string][]} */
  const clocks = [0, 20, 30, 45, 60, 120].map((seconds) => [
    seconds,
    seconds ? t("plan.seconds", { seconds }) : t("plan.noClock"),
  ]);
  /** @template {"ranking" | "pairing" | "odd"} K @param {K} name @param {ContestFormat[K][]} values */
  const either = (name, values) => {
    /** @type {[ContestFormat[K], string][]} */
    const choices = values.map((value) => [value, t(`format.value.${value}`)]);
    return choice(t(`format.name.${name}`), choices, format[name], set(name));
  };
  return [
    breakField(format.break, set("break")),
    field(t("plan.clock"), select(t("plan.clock"), clocks, format.clock, set("clock"))),
    either("ranking", ["points", "wins"]),
    h("div", "for-pairs", either("pairing", ["standings", "draw"]), either("odd", ["bye", "bots"])),
  ];
}

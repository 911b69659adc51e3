// Times, durations and the log's lines, in words.
/** @import { ActFacts, SanctionFacts } from "../net/types.js" */
import { has, inRow, isolate, t } from "../core/i18n.js";
import { personName } from "../core/wording.js";

const [HOUR, DAY] = [3600, 86400];

/** @param {number} time @param {Intl.DateTimeFormatOptions} [style] */
export const timeText = (time, style = { dateStyle: "medium", timeStyle: "short" }) =>
  new Intl.DateTimeFormat(document.documentElement.lang, style).format(time);

/** In seconds; null has no end. @returns {[number | null, string][]} */
export function durations() {
  /** @param {number} count @param {string} unit */
  const text = (count, unit) =>
    new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" }).format(count);
  return [
    [HOUR, text(1, "hour")],
    [DAY, text(1, "day")],
    [7 * DAY, text(7, "day")],
    [30 * DAY, text(30, "day")],
    [null, t("console.noEnd")],
  ];
}

/** @param {number | null} until */
export const untilText = (until) =>
  until === null ? t("console.noEnd") : t("console.until", { time: timeText(until) });

/** @param {SanctionFacts} ban */
export const banText = ({ until, address_until }) =>
  inRow([
    t("console.banned"),
    untilText(until),
    address_until !== null && t("console.addressUntil", { time: timeText(address_until) }),
  ]);

/** @param {ActFacts} logged */
export function actText({ act, subject, name, detail, until }) {
  const switched = ["name", "maintenance"].includes(act) ? `_${detail}` : act === "notice" && !detail ? "_off" : "";
  const key = `act.${act}${switched}`;
  const what = has(key) ? t(key, { subject: isolate(name ? personName(name) : subject) }) : act;
  const more = act === "ban" ? detail && t("console.withAddress") : !switched && detail && isolate(detail);
  return inRow([what, more, until !== null && untilText(until)]);
}

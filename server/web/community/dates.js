// Dates in the reader's language and calendar, and the way from one Daily to another.
/** @import { DayReply } from "../net/types.js" */
import { iconButton, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

const DAY = 86_400_000;

/** @param {Intl.DateTimeFormatOptions} options */
const format = (options) => new Intl.DateTimeFormat(document.documentElement.lang, options).format;

/** @param {number} time */
export const shortDate = (time) => format({ day: "numeric", month: "short" })(time);

/** @param {number} time */
export const moment = (time) => format({ weekday: "long", hour: "numeric", minute: "2-digit" })(time);

/** A Daily's date is UTC's, wherever it is read. */
const dayFormat = () => format({ weekday: "long", day: "numeric", month: "long", timeZone: "UTC" });

/** @param {string} day */
export const dayName = (day) => dayFormat()(Date.parse(day));

/** @param {DayReply} days @param {(day: string) => unknown} change */
export function dayPicker({ day, today, first }, change) {
  const name = dayFormat();
  /** @type {[string, string][]} */
  const days = [];
  for (let time = Date.parse(today); time >= Date.parse(first); time -= DAY) {
    days.push([new Date(time).toISOString().slice(0, 10), name(time)]);
  }
  const place = days.findIndex(([other]) => other === day);
  /** @param {"back" | "forward"} sign @param {string} label @param {[string, string] | undefined} to */
  const step = (sign, label, to) => iconButton(sign, label, () => to && change(to[0]), { "aria-disabled": !to });
  return h(
    "div",
    "day-picker",
    step("back", t("daily.earlier"), days[place + 1]),
    select(t("daily.day"), days, day, change),
    step("forward", t("daily.later"), days[place - 1]),
  );
}

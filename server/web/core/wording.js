// Seats, teams and options, in words.
/** @import { Seating, Sitter } from "./types.js" */
/** @import { GameOptions } from "../net/types.js" */
import { isolate, t } from "./i18n.js";
import { LEVELS, PRESETS } from "./rules.js";

/** @returns {[string, string][]} */
export const levelChoices = () => LEVELS.map((level) => [level, t(`level.${level}`)]);

/** Bots get names here, since the hub's "Bot East" is English, and is east only as seen from seat 0. @param {Sitter} seat */
export const seatName = (seat) => (seat.bot ? t(`bot.${seat.seat}`) : personName(seat.name ?? t("seat.free")));

/** The hub's name for somebody who gave none. */
export const UNNAMED = /^Guest ([0-9A-F]{4})$/;

/** @param {string} name */
export const personName = (name) => name.replace(UNNAMED, (_, code) => t("seat.guest", { code }));

/** A name, ready to go into a sentence. @param {{seats: Sitter[]}} table @param {number} seat */
export const nameAt = (table, seat) => isolate(seatName(table.seats[seat]));

/** @param {{seats: Sitter[]}} table @param {number} team */
export const partners = (table, team) => t("team.pair", { one: nameAt(table, team), other: nameAt(table, team + 2) });

/** The viewer's team, then the other. @param {Seating} state */
export const teamOrder = (state) => ((state.seat ?? 0) % 2 ? [1, 0] : [0, 1]);

/** @param {Seating} state @param {number} team */
export function teamName(state, team) {
  if (state.seat === null) return partners(state, team);
  return t(state.seat % 2 === team ? "team.us" : "team.them");
}

/** The options worth saying: the two that people choose, and the others when unusual. @param {GameOptions} options */
export function optionLabels({ target, declarations, tie, undertrump }) {
  const labels = [t("tag.target", { target }), t(declarations ? "tag.declarations" : "tag.noDeclarations")];
  if (tie !== PRESETS.Belote.tie) labels.push(t("tag.tie", { outcome: t(`tie.${tie}`) }));
  if (!undertrump) labels.push(t("tag.noUndertrump"));
  return labels;
}

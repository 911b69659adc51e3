// People, teams and options, in words.
/** @import { OptionName, Options } from "./games.js" */
/** @import { Seating } from "./types.js" */
/** @import { GameOptions } from "../net/types.js" */
import { h } from "./dom.js";
import { everyOption, nearestPreset } from "./games.js";
import { isolate, t } from "./i18n.js";
import { LEVELS } from "./rules.js";

/** @returns {[string, string][]} */
export const levelChoices = () => LEVELS.map((level) => [level, t(`level.${level}`)]);

/**
 * Somebody to name. A bot has a seat and no player.
 * @typedef {{name: string | null, player: string | null, bot?: boolean, program?: boolean, seat?: number}} Somebody
 */

/**
 * People who are shown together. The reader is the player `me`, or else whoever is in `seat`.
 * @typedef {{seats: Somebody[], seat?: number | null, me?: string | null}} Company
 */

/** The hub's name for somebody who gave none. */
export const UNNAMED = /^Guest ([0-9A-F]{4})$/;

/** Sentences about somebody, each with its form for "you". @type {Record<string, string>} */
const SECOND_PERSON = {
  "say.sat": "you.sat",
  "say.deal": "you.deal",
  "say.dealAll": "you.dealAll",
  "say.bid": "you.bid",
  "say.double": "you.double",
  "say.redouble": "you.redouble",
  "say.pass": "you.pass",
  "say.take": "you.take",
  "say.card": "you.card",
  "say.shows": "you.shows",
  "say.trick": "you.trick",
  "review.trick": "you.winTrick",
  "review.joined": "you.joined",
};

/** A name alone, in the reader's language. @param {string} name */
export const personName = (name) => name.replace(UNNAMED, (_, code) => t("seat.guest", { code }));

/** A name, followed by "(program)" if it is a program's. @param {string} name @param {boolean} [program] */
export const withProgram = (name, program) => (program ? t("seat.namedProgram", { name: isolate(name) }) : name);

/** Somebody who is named apart from any table. @param {{name: string, program?: boolean}} person */
export const loneName = ({ name, program }) => withProgram(personName(name), program);

/** The word for the notes under a name. @param {{program?: boolean}} person */
export const programNote = ({ program }) => Boolean(program) && t("seat.program");

/** Bots get names here, since the hub's "Bot East" is English, and is east only as seen from seat 0. @param {Somebody} seat */
export const seatName = (seat) => (seat.bot ? t(`bot.${seat.seat}`) : personName(seat.name ?? t("seat.free")));

/** Whether this is the reader, with no name of their own. @param {Company} company @param {Somebody} person */
function isYou({ seats, seat, me }, { player, name }) {
  const reader = me ?? seats[seat ?? -1]?.player;
  return Boolean(player) && player === reader && UNNAMED.test(name ?? "");
}

/** A name without what a reader would overlook: case, spacing and unseen characters. @param {string} name */
const likeness = (name) =>
  name
    .normalize("NFKC")
    .toUpperCase()
    .replaceAll("İ", "I")
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");

/**
 * What tells a person from a namesake, if they have one: the start of their id, which no change of seat alters.
 * @param {Company} company @param {Somebody} person
 */
function distinction({ seats }, person) {
  const { player } = person;
  if (!player) return "";
  const name = likeness(seatName(person));
  const namesakes = seats.filter((other) => other.player !== player && likeness(seatName(other)) === name);
  if (namesakes.length === 0 && name !== likeness(t("seat.you"))) return "";
  let length = 2;
  while (length < player.length && namesakes.some((other) => other.player?.startsWith(player.slice(0, length))))
    length++;
  return `#${player.slice(0, length).toUpperCase()}`;
}

/** @param {Company} company @param {Somebody} person */
function nameParts(company, person) {
  if (isYou(company, person)) return [t("seat.you"), ""];
  const [mark, code] = [distinction(company, person), UNNAMED.exec(person.name ?? "")?.[1]];
  // A guest's code is all that tells them from another guest, so it is never cut.
  return code && !mark ? [t("seat.guest", { code: "" }).trim(), code] : [seatName(person), mark];
}

/** @param {Company} company @param {Somebody} person */
const bareName = (company, person) => nameParts(company, person).join(" ").trimEnd();

/**
 * What the reader calls somebody: "You", "Sam", "Sam #3F" beside another Sam, or "Miser (program)".
 * @param {Company} company @param {Somebody} person Need not be one of the company.
 */
export const nameOf = (company, person) => withProgram(bareName(company, person), person.program);

/** The name alone as an element, which cuts a long name and keeps its distinction. @param {Company} company @param {Somebody} person */
export function nameLabel(company, person) {
  const [name, mark] = nameParts(company, person);
  return h("span", "name-label", h("bdi", "", name), mark && h("bdi", "distinction", ` ${mark}`));
}

/** A name alone, ready to go into a sentence. @param {Company} table @param {number} seat */
export const nameAt = (table, seat) => isolate(bareName(table, table.seats[seat]));

/** A phrase whose `{name}` is a seat's. Where room is short, only the name is cut. @param {string} key @param {Company} table @param {number} seat */
export function phraseWithName(key, table, seat) {
  const name = nameAt(table, seat);
  const [before, after] = t(key, { name }).split(name);
  return h("span", "with-name", before, nameLabel(table, table.seats[seat]), after);
}

/**
 * A sentence whose `{name}` is a seat's: "Sam passes.", or "You pass."
 * @param {string} key @param {Company} table @param {number} seat @param {Record<string, string | number>} [params]
 */
export function sentenceAbout(key, table, seat, params) {
  const yours = isYou(table, table.seats[seat]) && SECOND_PERSON[key];
  return t(yours || key, { ...params, name: nameAt(table, seat) });
}

/** @param {Company} table @param {number} team */
export const partners = (table, team) => t("team.pair", { one: nameAt(table, team), other: nameAt(table, team + 2) });

/** The viewer's team, then the other. @param {Seating} state */
export const teamOrder = (state) => ((state.seat ?? 0) % 2 ? [1, 0] : [0, 1]);

/** @param {Seating} state @param {number} team */
export function teamName(state, team) {
  if (state.seat === null) return partners(state, team);
  return t(state.seat % 2 === team ? "team.us" : "team.them");
}

/** "Belote", "Concours", "Coinche" or "Contrée". @param {GameOptions} options */
export const gameName = (options) => t(`game.name.${nearestPreset(options).game}`);

/** "to 1000", or "12 deals". @param {GameOptions} options */
export const lengthLabel = ({ target, deals }) =>
  deals ? t(deals === 1 ? "tag.oneDeal" : "tag.deals", { count: deals }) : t("tag.target", { target });

/** A house rule in a few words. @param {Options} options @param {OptionName} name */
export const houseRuleLabel = (options, name) => t(`house.${name}.${options[name]}`);

/** What differs from the game's preset, apart from its length. @param {GameOptions} options */
export const houseRuleLabels = (options) =>
  nearestPreset(options)
    .changed.filter((name) => name !== "target" && name !== "deals")
    .map((name) => houseRuleLabel(everyOption(options), name));

/** The game's name, its length, and its house rules. @param {GameOptions} options */
export const optionLabels = (options) => [gameName(options), lengthLabel(options), ...houseRuleLabels(options)];

// The twelve kings, queens and jacks, each drawn from the waist up.
import { EMBLEMS } from "./emblems.js";
import { BEARDS, BROWS, EYES, FRINGES, face, HATS, MANES, MOUSTACHES, MOUTHS } from "./features.js";
import { CREAM, flat, GOLD, group, INK, line, oval, pair, shape } from "./pen.js";
import { pip } from "./suits.js";

const [FAIR, WARM, OLIVE, DARK] = ["#fbdcc0", "#f2c49b", "#dba876", "#b57a4e"];
const [WHITE, BLACK, GINGER, BLOND, BROWN] = ["#f1eeea", "#3b3040", "#cf6a2c", "#f3cd6b", "#754226"];

/** Each suit's cloth, trim and backdrop. @type {Record<string, [string, string, string]>} */
export const LIVERIES = {
  S: ["#2f4580", "#b8394a", "#e3e8f3"],
  H: ["#c8323a", "#2f4580", "#fbe4dc"],
  D: ["#dd7a26", "#1f7484", "#fcedcb"],
  C: ["#2c7a55", "#8e3260", "#e2efd9"],
};

/**
 * @typedef {object} Person
 * @property {string} skin
 * @property {string} hair
 * @property {string} hat
 * @property {string} mane
 * @property {keyof typeof EYES} eyes
 * @property {keyof typeof BROWS} brows
 * @property {keyof typeof MOUTHS} mouth
 * @property {string} holds
 * @property {string} [fringe]
 * @property {string} [beard]
 * @property {string} [moustache]
 * @property {() => SVGElement} [mark]
 */

const monocle = () => line(`${oval(11, 71, 8.5)}M19 74q9 14 5 30`, "#b9851c", 2);
const mole = () => flat(INK, oval(13, 86, 1.4));
const freckles = () => pair(flat("#a8542a", oval(11, 80, 1) + oval(15, 82, 1) + oval(18, 79, 1)));
const earrings = () => pair(shape(GOLD, oval(25, 86, 3.4, 4.6)));

/** @type {Record<string, Person>} */
// biome-ignore format: one person a line
const COURT = {
  KS: { skin: FAIR, hair: WHITE, hat: "spiked", mane: "long", eyes: "level", brows: "stern", mouth: "set", holds: "sword", beard: "long", moustache: "droop" },
  KH: { skin: FAIR, hair: GINGER, hat: "imperial", mane: "page", eyes: "merry", brows: "calm", mouth: "laugh", holds: "goblet", beard: "round", moustache: "curled" },
  KD: { skin: WARM, hair: BROWN, hat: "pearled", mane: "curls", eyes: "level", brows: "arch", mouth: "set", holds: "sceptre", beard: "goatee", moustache: "curled", mark: monocle },
  KC: { skin: DARK, hair: BLACK, hat: "spiked", mane: "page", eyes: "sidelong", brows: "calm", mouth: "grin", holds: "orb", beard: "round" },
  QS: { skin: FAIR, hair: BLACK, hat: "tiara", mane: "bob", eyes: "sidelong", brows: "arch", mouth: "lips", holds: "fan", fringe: "straight", mark: mole },
  QH: { skin: FAIR, hair: BLOND, hat: "tiara", mane: "long", eyes: "demure", brows: "calm", mouth: "lips", holds: "rose", fringe: "parted" },
  QD: { skin: WARM, hair: GINGER, hat: "halo", mane: "buns", eyes: "sly", brows: "calm", mouth: "lips", holds: "mirror", fringe: "parted" },
  QC: { skin: DARK, hair: BLACK, hat: "halo", mane: "curls", eyes: "level", brows: "calm", mouth: "lips", holds: "tulip", fringe: "parted", mark: earrings },
  JS: { skin: OLIVE, hair: BLACK, hat: "helm", mane: "page", eyes: "sly", brows: "stern", mouth: "set", holds: "halberd", moustache: "droop" },
  JH: { skin: FAIR, hair: BROWN, hat: "beret", mane: "page", eyes: "wink", brows: "calm", mouth: "grin", holds: "letter", fringe: "swept" },
  JD: { skin: OLIVE, hair: BROWN, hat: "tricorn", mane: "curls", eyes: "sidelong", brows: "stern", mouth: "smirk", holds: "key", moustache: "pencil" },
  JC: { skin: WARM, hair: GINGER, hat: "forester", mane: "bob", eyes: "sly", brows: "calm", mouth: "smirk", holds: "bow", fringe: "swept", mark: freckles },
};

const TORSO = "M-72 144C-70 118-50 106-16 99H16C46 104 57 118 56 144Z";

/** @type {Record<string, (cloth: string, trim: string, skin: string) => SVGElement[]>} */
const DRESS = {
  K: (cloth, trim) => [
    shape(cloth, TORSO),
    shape(trim, "M-20 104H20L14 144H-14Z"),
    line("M-62 136q8-6 16 0t16 0M28 136q8-6 16 0", GOLD, 2.4),
    pair(
      shape(CREAM, "M12 96Q38 98 50 113Q34 116 27 126L22 144H10Q20 120 12 96Z"),
      flat(INK, "M25 104l2.4 7h-4.8ZM37 106l2 6h-4ZM21 117l2.4 7h-4.8ZM18 132l2.4 7h-4.8Z"),
    ),
  ],
  Q: (cloth, trim, skin) => [
    shape(cloth, TORSO),
    line("M-48 114q-9 12-9 28M-37 116q-7 12-7 26M38 116q5 12 5 26", GOLD, 2.2),
    shape(trim, "M-27 118H27L15 144H-15Z"),
    line("M-10 131l18 9M10 131l-18 9", GOLD, 1.8),
    shape(CREAM, "M-36 103q-4 9 4 11q-1 9 9 9q3 8 12 5q11 7 22 0q9 3 12-5q10 0 9-9q8-2 4-11L10 98H-10Z"),
    shape(skin, "M-9 92V100L-25 104Q-20 122 0 123Q20 122 25 104L9 100V92Z"),
    flat(CREAM, [-12, -6.5, 0, 6.5, 12].map((x) => oval(x, 112 - (x * x) / 22, 2.7)).join("")),
  ],
  J: (cloth, trim) => [
    shape(cloth, TORSO),
    shape(trim, "M0 99H16Q28 101 34 105L28 144H0Z"),
    line("M-46 112q-9 14-9 30M-35 107q-5 16-3 35", CREAM, 3.4),
    shape(GOLD, "M-30 103l9-3L24 144H9Z"),
    shape(CREAM, "M-22 95q-9 7-1 11q1 8 10 6q6 7 13 2q7 5 13-2q9 2 10-6q8-4-1-11Z"),
  ],
};

/** Head and shoulders. @param {string} card */
function bust(card) {
  const { skin, hair, hat, mane, eyes, brows, mouth, fringe, beard, moustache, mark } = COURT[card];
  const [cloth, trim] = LIVERIES[card[1]];
  const hairBehind = MANES[mane](hair);
  const dress = DRESS[card[0]](cloth, trim, skin);
  return group(
    "",
    card[0] === "Q" && mane !== "long" ? [...dress.slice(0, 3), hairBehind, ...dress.slice(3)] : [hairBehind, ...dress],
    face(skin),
    EYES[eyes](),
    line(BROWS[brows], INK, card[0] === "Q" ? 1.5 : 2.4),
    beard && BEARDS[beard](hair),
    MOUTHS[mouth](),
    moustache && MOUSTACHES[moustache](hair),
    fringe && FRINGES[fringe](hair),
    HATS[hat](cloth, trim),
    mark?.(),
  );
}

/** The upper half of a court card. @param {string} card */
export function figure(card) {
  const { skin, holds } = COURT[card];
  const fist = [shape(skin, oval(0, 123, 8, 8.5)), line("M0 120h7M0 125h7", INK, 1.2)];
  return group("translate(108 0)", bust(card), group("translate(55 0)", EMBLEMS[holds](), fist));
}

/** The sash that joins the two halves. @param {string} suit */
export const sash = (suit) =>
  group(
    "",
    shape(GOLD, "M34 139H166V149H34Z"),
    line("M42 144H84M116 144H158", "#a5751b", 1.6),
    shape(CREAM, oval(100, 144, 11)),
    pip(suit, 100, 144, 14),
  );

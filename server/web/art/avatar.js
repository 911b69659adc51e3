// People are animals from a fable. Bots are tin robots, so that nobody mistakes one for a person.
// A guest's own program is a screen with a prompt.
/** @import { Somebody } from "../core/wording.js" */
import { h, svg } from "../core/dom.js";
import { ANIMALS } from "./animals.js";
import { LIVERIES } from "./courts.js";
import { MOUSTACHES } from "./features.js";
import { CREAM, flat, GOLD, group, INK, line, oval, pair, RED, STEEL, shape } from "./pen.js";

const SHOULDERS = "M-50 130Q-46 102-10 100H10Q46 102 50 130Z";

const OUTFITS = [
  () => [shape(GOLD, "M-20 47V33H20V47ZM-35 46H35V52H-35Z"), flat(RED, "M-19 40H19V45H-19Z")],
  () => [
    shape(INK, "M-27 54C-42 40-10 30 10 32C38 34 42 52 26 52Z"),
    line("M3 32l2-6", INK, 4),
    MOUSTACHES.curled(INK),
  ],
  () => [
    shape(RED, "M-29 54C-30 22 30 22 29 54Q36 58 35 62Q0 48-35 62Q-36 58-29 54Z"),
    shape(CREAM, oval(17, 45, 7)),
    flat(GOLD, oval(17, 45, 3)),
  ],
  () => [
    shape("#5b4636", "M-21 48C-22 22 22 22 21 48ZM-34 46Q0 52 34 46Q32 56 0 55Q-32 56-34 46Z"),
    shape(RED, "M0 108l-14-6v13ZM0 108l14-6v13Z"),
  ],
];

/** @param {number} seat */
const robot = (seat) =>
  group(
    "",
    shape("#8d9aa6", "M-8 94H8V108H-8Z"),
    shape(LIVERIES["CSDC"[seat]][0], SHOULDERS),
    pair(shape(GOLD, "M24 65h8v18h-8Z")),
    shape(STEEL, "M-26 58Q-26 46-14 46H14Q26 46 26 58V84Q26 99 11 99H-11Q-26 99-26 84Z"),
    pair(shape(CREAM, oval(11, 70, 8)), flat("#1f7484", oval(10.5, 70.5, 4.2)), flat("#fff", oval(9, 69, 1.3))),
    pair(flat("#e2504a55", oval(18, 84, 4))),
    line("M-8 88q8 7 16 0", INK, 2.4),
    OUTFITS[seat](),
  );

const screen = () =>
  group(
    "",
    shape("#8d9aa6", "M-7 90H7V102H-7ZM-20 102H20V108H-20Z"),
    shape(INK, "M-34 46Q-34 39-27 39H27Q34 39 34 46V85Q34 92 27 92H-27Q-34 92-34 85Z"),
    line("M-21 54l13 11-13 11M1 77h18", "#7be0a4", 6),
  );

/** @param {number} pick @param {string[]} livery */
const animal = (pick, [cloth]) =>
  group("", shape(cloth, SHOULDERS), pair(shape(CREAM, "M0 96H20L13 114L0 104Z")), ANIMALS[pick]());

const COLOURS = Object.values(LIVERIES);
/** How many faces a person can choose from: each animal, in each suit's colours. */
export const FACES = ANIMALS.length * COLOURS.length;

/** The face of somebody who has chosen none follows from their id. @param {string} player */
export const givenFace = (player) => (Number.parseInt(player.slice(-6), 16) || 0) % FACES;

/** @param {SVGElement} figure */
const picture = (figure) => svg("svg", { viewBox: "-50 18 100 100", "aria-hidden": true }, figure);

/** Puts a face in a portrait, unless it has that one. @param {HTMLElement} portrait @param {number} face */
export function drawFace(portrait, face) {
  if (portrait.dataset.face === String(face)) return portrait;
  const livery = COLOURS[Math.floor(face / ANIMALS.length) % COLOURS.length];
  portrait.dataset.face = String(face);
  portrait.style.setProperty("--tint", livery[2]);
  portrait.replaceChildren(picture(animal(face % ANIMALS.length, livery)));
  return portrait;
}

/** @param {number} face */
export const faceAvatar = (face) => drawFace(h("span", "avatar"), face);

/**
 * Once a person's is on the page, `people/faces.js` gives it the face that they chose. A deleted profile has none.
 * @param {Somebody} somebody
 */
export function avatar({ seat = 0, player, name, bot, program }) {
  if (name === null || !(player || bot)) return h("span", "avatar empty");
  if (program) return h("span", { class: "avatar", "--tint": "#cfdde6" }, picture(screen()));
  if (player) return drawFace(h("span", { class: "avatar", "data-player": player }), givenFace(player));
  return h("span", { class: "avatar", "--tint": "#efe4c8" }, picture(robot(seat)));
}

// The objects that kings, queens and jacks hold. Each stands on x = 0 and is gripped at y = 122.
import { CREAM, flat, GOLD, INK, LEAF, line, oval, pair, RED, STEEL, shape, WOOD } from "./pen.js";
import { pip } from "./suits.js";

/** @param {string} colour @param {number} top */
const staff = (colour, top) => shape(colour, `M-2.5 ${top}h5V138h-5Z`);
const stem = () => [line("M0 128Q-3 100 0 76", LEAF, 3.4), shape(LEAF, "M-1 106Q2 90 16 90Q14 104-1 106Z")];

/** @type {Record<string, () => SVGElement[]>} */
export const EMBLEMS = {
  sword: () => [
    staff(WOOD, 110),
    shape(STEEL, "M-6 108V34L0 19L6 34V108Z"),
    line("M0 36V104", "#8793a0", 1.4),
    shape(GOLD, "M-16 104Q0 110 16 104V111Q0 116-16 111Z"),
  ],
  goblet: () => [
    staff(GOLD, 100),
    shape(GOLD, "M-15 76H15C15 96 8 104 0 104S-15 96-15 76ZM-11 139q11-12 22 0Z"),
    shape("#8c2230", oval(0, 76, 15, 4)),
    pip("H", 0, 91, 12, false, RED),
  ],
  sceptre: () => [
    staff(GOLD, 56),
    shape(GOLD, "M0 22L15 44L0 66L-15 44Z"),
    pip("D", 0, 44, 24, false, "currentColor"),
    shape(GOLD, oval(0, 70, 7, 3.5)),
  ],
  orb: () => [
    shape(GOLD, oval(0, 100, 16)),
    line("M-15 99q15 7 30 0M0 85v17", INK, 1.6),
    pip("C", 0, 73, 24, false, "currentColor"),
  ],
  fan: () => [
    shape(INK, "M0 120L-22 84Q0 64 22 84Z"),
    line("M0 118L-11 80M0 118V77M0 118L11 80", GOLD, 1.4),
    line("M-21 84Q0 66 21 84", CREAM, 3),
  ],
  rose: () => [
    ...stem(),
    shape(RED, "M0 52q9-2 11 6q8 5 2 13q-1 10-13 8q-12 2-13-8q-6-8 2-13q2-8 11-6Z"),
    line("M-7 61q7-7 13 1q2 9-7 10q-6-3-2-7q4-2 4 2", "#7d1822", 1.6),
  ],
  mirror: () => [
    staff(GOLD, 90),
    shape(GOLD, oval(0, 74, 15, 20)),
    shape("#cfe8ee", oval(0, 74, 10, 15)),
    line("M-4 74l7-8M-2 81l6-7", "#fff"),
  ],
  tulip: () => [
    ...stem(),
    shape(GOLD, "M0 48q9 8 6 22H-6q-3-14 6-22Z"),
    pair(shape(RED, "M0 80C-2 66 4 58 13 53C16 70 12 80 0 80Z")),
  ],
  halberd: () => [
    staff(WOOD, 40),
    shape(STEEL, "M0 17l5 21H-5ZM2 48q8 0 12-8q10 16 0 32q-4-8-12-9ZM-2 50l-11 5l11 6Z"),
    flat(RED, "M-3 72h6l4 13H-7Z"),
  ],
  letter: () => [
    shape(CREAM, "M-17 90L15 84L20 110L-12 116Z"),
    line("M-17 90L2 102L15 84", INK, 1.5),
    pip("H", 2, 102, 12, false, RED),
    pip("H", 2, 68, 15, false, RED),
    pip("H", 11, 51, 10, false, RED),
  ],
  key: () => [
    staff(GOLD, 50),
    shape(GOLD, "M2 52h14v6h-6v5h6v6H2Z"),
    line(oval(0, 102, 9), INK, 8),
    line(oval(0, 102, 9), GOLD, 4.4),
  ],
  bow: () => [
    line("M-8 26V138", INK, 1.2),
    line("M-8 26C-6 40 30 70 0 124", INK, 7),
    line("M-8 26C-6 40 30 70 0 124", "#b9793f", 3.6),
  ],
};

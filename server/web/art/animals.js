// Animals out of a fable, as the faces of people: they say nothing of who a person is.
import { CREAM, flat, GOLD, INK, line, oval, pair, shape } from "./pen.js";

const PINK = "#eea6a0";

/** @param {number} x @param {number} y */
const eyes = (x, y) => pair(flat(INK, oval(x, y, 3.4, 4)), flat("#fff", oval(x - 1, y - 1.4, 1.2)));

/** @param {number} y */
const muzzle = (y, nose = INK) => [shape(nose, `M-4 ${y}h8l-4 4Z`), pair(line(`M0 ${y + 4}q1 6 8 3`, INK, 1.7))];

/** @type {(() => SVGElement[])[]} */
export const ANIMALS = [
  function fox() {
    return [
      pair(shape("#de7430", "M8 50L30 27Q35 46 29 62Z"), flat(INK, "M18 49L28 36Q30 46 27 55Z")),
      shape("#de7430", "M0 46C20 46 28 58 36 78Q18 94 0 101Q-18 94-36 78C-28 58-20 46 0 46Z"),
      pair(flat(CREAM, "M34 78Q12 68 0 92V100Q18 93 34 78Z")),
      eyes(13, 70),
      flat(INK, oval(0, 93, 5, 4)),
    ];
  },
  function cat() {
    return [
      pair(shape("#8f8a9c", "M8 50L28 31Q34 48 29 64Z"), flat(PINK, "M18 50L27 40Q29 48 27 56Z")),
      shape("#8f8a9c", oval(0, 73, 32, 26)),
      flat(CREAM, oval(0, 87, 14, 10)),
      pair(
        shape("#dbe58a", "M6 71q7-9 15-2q-6 9-15 2Z"),
        flat(INK, oval(13.5, 70, 1.8, 4)),
        line("M18 82l21-3M18 87l20 3M6 49v8", INK, 1.4),
      ),
      ...muzzle(81, PINK),
    ];
  },
  function bear() {
    return [
      pair(shape("#9a6238", oval(23, 47, 11)), flat("#e3bb8e", oval(24, 46, 5.5))),
      shape("#9a6238", oval(0, 72, 31, 29)),
      flat("#ecd0a8", oval(0, 84, 15, 13)),
      eyes(13, 67),
      ...muzzle(79),
    ];
  },
  function owl() {
    return [
      shape("#86684f", "M-31 36Q-16 46 0 44Q16 46 31 36Q28 48 32 64C36 112-36 112-32 64Q-28 48-31 36Z"),
      pair(shape(CREAM, oval(14, 69, 14)), flat(GOLD, oval(13, 69, 8))),
      eyes(13, 69),
      shape("#de7430", "M0 74l6 6l-6 12l-6-12Z"),
    ];
  },
  function hare() {
    return [
      pair(
        shape("#e9dccb", "M4 56C0 30 12 14 20 20C28 28 22 46 17 58Z"),
        flat(PINK, "M10 52C8 36 13 24 18 26C21 32 18 42 14 53Z"),
      ),
      shape("#e9dccb", "M0 50C22 50 30 72 29 82C26 106-26 106-29 82C-30 72-22 50 0 50Z"),
      eyes(12, 73),
      shape("#fff", "M-3.5 88h7v8h-7Z"),
      ...muzzle(81, PINK),
    ];
  },
  function frog() {
    return [
      pair(shape("#6fae55", oval(17, 53, 13))),
      shape("#6fae55", oval(0, 77, 35, 24)),
      pair(shape(CREAM, oval(17, 53, 8.5)), flat("#e2504a55", oval(25, 80, 5)), flat(INK, oval(4, 70, 1.2))),
      eyes(16, 53),
      line("M-19 80q19 16 38 0", INK, 2.4),
    ];
  },
];

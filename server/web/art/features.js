// Faces, hair and hats. A head is centred on x = 0, with its eyes at y = 71 and its chin at y = 101.
import { CREAM, flat, GOLD, group, INK, line, oval, pair, RED, STEEL, shape } from "./pen.js";

/** @param {number} x @param {number} gaze */
const eye = (x, gaze) => [
  flat("#fff", `M${x - 6} 72q6-7 12 0q-6 5-12 0Z`),
  flat(INK, oval(x + gaze, 71.3, 2.9)),
  line(`M${x - 6.5} 72q6.5-7 13 0`),
];

export const EYES = {
  level: () => [...eye(-11, 0), ...eye(11, 0)],
  sidelong: () => [...eye(-11, -2.4), ...eye(11, -2.4)],
  sly: () => [...eye(-11, 2.4), ...eye(11, 2.4)],
  wink: () => [...eye(-11, 1), line("M5 72q6-5 12 0l3-2", INK, 2.4)],
  merry: () => [pair(line("M5 73q6-8 12 0", INK, 2.6))],
  demure: () => [pair(line("M5 70q6 6 13 0M9 73l-1 3M13 73l1 3M16 72l2 2"))],
};

export const BROWS = {
  calm: "M5 63q7-4 13 0M-5 63q-7-4-13 0",
  stern: "M4 65l14-4M-4 65l-14-4",
  arch: "M5 61q7-7 14-1M-5 65q-7-3-13-1",
};

export const MOUTHS = {
  set: () => line("M-5 92h10"),
  smirk: () => line("M-7 90q8 4 15-3"),
  grin: () => shape("#fff", "M-10 87q10 3 20-1q-2 10-10 10t-10-9Z"),
  laugh: () => shape("#8c2230", "M-8 89h16q-1 10-8 10t-8-10Z"),
  lips: () => group("", flat(RED, "M-8 89q5-5 8-2q3-3 8 2q-8 10-16 0Z"), line("M-8 89q8 3 16 0", "#7d1822", 1.2)),
};

/** @param {string} skin */
export const face = (skin) => [
  pair(shape(skin, oval(24, 75, 4.5, 6))),
  shape(skin, "M-24 62C-24 38 24 38 24 62V74C24 90 12 101 0 101S-24 90-24 74Z"),
  pair(flat("#e2504a40", oval(14.5, 82, 6, 4.6))),
  line("M1 73l3.5 8q-3 3-7 1", INK, 1.7),
];

/** What hangs behind the head. @type {Record<string, (colour: string) => SVGElement>} */
export const MANES = {
  long: (c) => pair(shape(c, "M0 40C30 38 36 60 34 76C33 88 46 94 42 108C38 120 20 118 14 108L0 90")),
  bob: (c) => pair(shape(c, "M0 38C34 38 36 66 36 90Q30 100 14 96L0 80")),
  page: (c) => pair(shape(c, "M0 42C30 42 32 62 31 78C40 82 36 96 24 93L0 80")),
  curls: (c) =>
    pair(...[oval(28, 96, 9), oval(33, 83, 10), oval(33, 68, 10), oval(26, 54, 11)].map((d) => shape(c, d))),
  buns: (c) => pair(shape(c, oval(30, 70, 13, 15)), line("M24 60c14-4 18 16 6 18c-5 0-5-8 0-9", INK, 1.4)),
};

/** What falls over the brow. @type {Record<string, (colour: string) => SVGElement>} */
export const FRINGES = {
  parted: (c) => pair(shape(c, "M0 42C18 40 28 52 25 72C20 60 8 58 0 49Z")),
  straight: (c) => shape(c, "M-26 68C-30 34 30 34 26 68L21 57H-21Z"),
  swept: (c) => shape(c, "M-25 70C-32 36 30 34 25 68L20 55C8 60-8 58-17 55Z"),
};

/** @type {Record<string, (colour: string) => SVGElement>} */
export const BEARDS = {
  long: (c) =>
    group(
      "",
      shape(c, "M-24 76Q-16 90 0 86Q16 90 24 76C30 104 12 118 0 134C-12 118-30 104-24 76Z"),
      line("M0 102v20M-9 100q0 8 3 15M9 100q0 8-3 15", "#9a95a0", 1.4),
    ),
  round: (c) =>
    shape(
      c,
      "M-24 76Q-16 90 0 85Q16 90 24 76q9 8 4 16q4 11-7 14q-2 11-13 9q-8 7-16 0q-11 2-13-9q-11-3-7-14q-5-8 4-16Z",
    ),
  goatee: (c) => shape(c, "M-6 97q6-2 12 0q0 9-6 17q-6-8-6-17Z"),
};

/** @type {Record<string, (colour: string) => SVGElement>} */
export const MOUSTACHES = {
  droop: (c) => pair(shape(c, "M0 84C10 81 17 88 20 99C12 96 4 92 0 88Z")),
  curled: (c) => pair(shape(c, "M0 85C8 80 13 88 20 86q5-2 4-7C32 90 14 97 0 89Z")),
  pencil: (c) => pair(line("M2 86q8 1 13-3", c, 2.4)),
};

/** @param {string} jewel */
const band = (jewel) => [
  shape(GOLD, "M-27 46Q0 40 27 46V56Q0 50-27 56Z"),
  flat(jewel, oval(0, 48, 3.2) + oval(-15, 49, 2.5) + oval(15, 49, 2.5)),
];

/** @param {string} colour */
const plume = (colour) => [
  shape(colour, "M-6 38C-16 20-34 14-48 20q4 2 5 5q-4 1-5 4q7 0 10 4q-2 1-3 4C-28 33-18 36-12 44Z"),
  line("M-9 40C-18 28-28 24-40 24", INK, 1.2),
];

/** @type {Record<string, (cloth: string, trim: string) => SVGElement[]>} */
export const HATS = {
  spiked: (cloth) => [
    shape(cloth, "M-24 46C-26 22 26 22 24 46Z"),
    shape(GOLD, "M-27 48L-35 23L-21 36L-16 19L-7 34L0 15L7 34L16 19L21 36L35 23L27 48Z"),
    ...band(cloth),
  ],
  imperial: (cloth) => [
    pair(shape(cloth, "M0 28C16 16 44 24 26 48H0Z"), line("M3 28C16 20 37 26 25 44", GOLD, 3)),
    shape(GOLD, `M-4 26h8v20h-8Z${oval(0, 21, 5)}`),
    ...band(cloth),
  ],
  pearled: (cloth) => [
    shape(GOLD, "M-27 48L-32 27Q-15 46 0 22Q15 46 32 27L27 48Z"),
    shape(CREAM, oval(-32, 25, 4.2) + oval(0, 20, 4.6) + oval(32, 25, 4.2)),
    ...band(cloth),
  ],
  tiara: (cloth) => [
    shape(GOLD, "M-22 48L-27 30L-13 38L0 22L13 38L27 30L22 48Q0 40-22 48Z"),
    shape(CREAM, oval(-27, 28, 3.2) + oval(0, 20, 3.6) + oval(27, 28, 3.2)),
    flat(cloth, "M0 30l4 6l-4 6l-4-6Z"),
  ],
  halo: (cloth) => [
    shape(GOLD, "M-25 52C-44 32-16 28 0 16C16 28 44 32 25 52Q0 34-25 52Z"),
    flat(cloth, oval(0, 31, 4, 5.5) + oval(-14, 37, 2.8) + oval(14, 37, 2.8) + oval(-24, 42, 2) + oval(24, 42, 2)),
  ],
  beret: (cloth, trim) => [
    ...plume(CREAM),
    shape(cloth, "M-25 54C-42 40-14 26 12 28C42 30 48 50 25 54Z"),
    shape(trim, "M-26 50Q0 43 26 50V57Q0 50-26 57Z"),
    shape(GOLD, oval(-14, 47, 4.5)),
  ],
  helm: (_, trim) => [
    group("translate(6 -4)", plume(trim)),
    shape(STEEL, "M-25 54C-26 22 26 22 25 54Z"),
    line("M0 31V48M12 37q6 5 7 11", "#fff", 2.4),
    shape(STEEL, "M-37 46Q-24 54 0 47Q24 54 37 46Q32 62 0 55Q-32 62-37 46Z"),
  ],
  tricorn: (cloth) => [
    shape(cloth, "M-20 40C-18 20 18 20 20 40Z"),
    shape(INK, "M-42 46Q-30 26-14 36L0 44L14 36Q30 26 42 46Q20 52 0 60Q-20 52-42 46Z"),
    line("M-39 45Q-29 30-15 39L0 48L15 39Q29 30 39 45", GOLD, 2.6),
  ],
  forester: (cloth, trim) => [
    group("scale(-1 1) translate(4 -2)", plume(trim)),
    shape(cloth, "M-24 52Q-16 28-4 19Q18 28 25 52Z"),
    shape(cloth, "M-37 58Q-10 44 30 40L28 57Q0 52-37 58Z"),
  ],
};

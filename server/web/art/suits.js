import { svg } from "../core/dom.js";
import { oval } from "./pen.js";

/** Each fits a square of 100 around the origin. @type {Record<string, string>} */
const OUTLINES = {
  S: "M0-49C12-29 44-12 44 11C44 24 35 32 24 32C15 32 8 27 4 20C5 33 9 42 17 48H-17C-9 42-5 33-4 20C-8 27-15 32-24 32C-35 32-44 24-44 11C-44-12-12-29 0-49Z",
  H: "M0 46C-14 26-46 6-46-18C-46-34-35-44-23-44C-12-44-3-37 0-26C3-37 12-44 23-44C35-44 46-34 46-18C46 6 14 26 0 46Z",
  D: "M0-50Q18-22 40 0Q18 22 0 50Q-18 22-40 0Q-18-22 0-50Z",
  C: `${oval(0, -26, 22)}${oval(-26, 11, 22)}${oval(26, 11, 22)}${oval(0, 1, 11)}M-4 0H4C4 28 8 41 17 48H-17C-8 41-4 28-4 0Z`,
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
export function pip(suit, x, y, size, turned = false, fill = "currentColor") {
  const transform = `translate(${x} ${y}) scale(${size / 100})${turned ? " rotate(180)" : ""}`;
  return svg("path", { d: OUTLINES[suit], transform, fill });
}

/** False for no-trump and all-trump. @param {string} trump */
export const isSuit = (trump) => trump in OUTLINES;

/** A suit's sign, to stand beside text. @param {string} suit */
export const suitSign = (suit) =>
  svg("svg", { viewBox: "-50 -50 100 100", class: `suit suit-${suit}`, "aria-hidden": true }, pip(suit, 0, 0, 100));

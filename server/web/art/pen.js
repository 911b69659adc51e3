// The few strokes that all of the artwork is drawn with.
import { svg } from "../core/dom.js";

export const INK = "#2a2130";
export const GOLD = "#e9b548";
export const CREAM = "#fffaf0";
export const STEEL = "#ccd5dc";
export const RED = "#c8323a";
export const LEAF = "#3f8a55";
export const WOOD = "#8a5630";

/** An outlined shape. @param {string} colour @param {string} d */
export const shape = (colour, d) => svg("path", { d, fill: colour, stroke: INK, "stroke-width": 2 });

/** A shape with no outline. @param {string} colour @param {string} d */
export const flat = (colour, d) => svg("path", { d, fill: colour });

/** @param {string} d */
export const line = (d, colour = INK, width = 2) =>
  svg("path", { d, fill: "none", stroke: colour, "stroke-width": width });

/** A clockwise ellipse, as path data. @param {number} x @param {number} y @param {number} rx */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 1 ${2 * rx} 0a${rx} ${ry} 0 1 1 ${-2 * rx} 0Z`;

/** @param {string} transform @param {import("../core/dom.js").Child[]} parts */
export const group = (transform, ...parts) =>
  svg("g", { transform: transform || null, "stroke-linecap": "round", "stroke-linejoin": "round" }, ...parts);

/** The parts, and their mirror image. @param {SVGElement[]} parts */
export function pair(...parts) {
  const copies = parts.map((part) => part.cloneNode(true));
  return group("", parts, group("scale(-1 1)", copies));
}

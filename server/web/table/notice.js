/** @import { Child } from "../core/dom.js" */
import { h } from "../core/dom.js";

/** A line of news, with the buttons that answer it. @param {string} text @param {Child[]} answers */
export const notice = (text, ...answers) => h("div", "notice paper", h("p", "", text), h("div", "row", ...answers));

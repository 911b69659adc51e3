import { h } from "../core/dom.js";

/** Saves text as a file. @param {string} name @param {string} text */
export function downloadText(name, text, type = "text/plain;charset=utf-8") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  // Safari reads it only once the reader has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves a value as a JSON file. @param {string} name @param {unknown} value */
export const download = (name, value) => downloadText(name, `${JSON.stringify(value, null, 1)}\n`, "application/json");

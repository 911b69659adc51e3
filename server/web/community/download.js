import { h } from "../core/dom.js";

/** Saves a value as a JSON file. @param {string} name @param {unknown} value */
export function download(name, value) {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(value, null, 1)}\n`], { type: "application/json" }));
  h("a", { href, download: name }).click();
  // Safari reads it only once the reader has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

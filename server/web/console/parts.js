// The pieces that the console's pages are made of.
/** @import { Child } from "../core/dom.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) => h("section", "paper", h("h2", "", title), ...content);

/** Rows, each with what it is and what can be done about it. @param {{about: Child, note?: Child, actions?: Child}[]} rows */
export const rowList = (rows) =>
  rows.length === 0
    ? h("p", "quiet", t("console.none"))
    : h(
        "ul",
        "console-rows",
        rows.map(({ about, note, actions }) => h("li", "", h("div", "", about, note && h("small", "", note)), actions)),
      );

/** One line of text, and the button that sends it. @param {string} label @param {number} most @param {string} verb @param {(text: string) => Promise<unknown>} send Clears the field if it gives something true. @param {Child} [more] */
export function lineForm(label, most, verb, send, more) {
  const input = h("input", { type: "text", dir: "auto", required: true, maxlength: most, autocomplete: "off" });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (input.value.trim() && (await send(input.value))) input.value = "";
  };
  return h(
    "form",
    { class: "console-form", onsubmit },
    h("label", "", h("small", "", label), input),
    more,
    h("button", "button", verb),
  );
}

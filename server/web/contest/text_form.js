import { h } from "../core/dom.js";

/**
 * One line of text, and the button that sends it.
 * @param {string} label @param {string} value @param {number} most @param {string} verb
 * @param {(text: string) => unknown} send
 */
export function textForm(label, value, most, verb, send) {
  const input = h("input", {
    type: "text",
    dir: "auto",
    value,
    maxlength: most,
    autocomplete: "off",
    "data-key": label,
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(input.value);
  };
  return h(
    "form",
    { class: "text-form", onsubmit },
    h("label", "", h("span", "", label), input),
    h("button", "button", verb),
  );
}

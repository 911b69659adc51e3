// Buttons, switches and dialogs, as every screen uses them.
/** @import { Child, Props } from "./dom.js" */
/** @import { Icon } from "../art/icons.js" */
import { icon } from "../art/icons.js";
import { focus, h } from "./dom.js";
import { t } from "./i18n.js";

/**
 * The second click of a double click is ignored: by then another button may lie under it.
 * @param {Child} label @param {() => unknown} press @param {Props} [props]
 */
export function button(label, press, props = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => event.detail > 1 || press();
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  const key = typeof label === "string" ? label : null;
  return h("button", { type: "button", class: "button", "data-key": key, onclick, onkeydown, ...props }, label);
}

/** @param {Child} label @param {() => unknown} press @param {Props} [props] */
export const primary = (label, press, props = {}) => button(label, press, { class: "button primary", ...props });

/** @param {Icon} name @param {string} label @param {() => unknown} press @param {Props} [props] */
export const iconButton = (name, label, press, props = {}) =>
  button(icon(name), press, { class: "round", "aria-label": label, title: label, "data-key": name, ...props });

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} change @param {string} [help] */
export function toggle(label, checked, change, help) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    checked,
    onchange: (event) => change(event.target.checked),
  });
  return h("label", "field", h("span", "", label, help && h("small", "", help)), input);
}

/**
 * A row of radio buttons.
 * @template T
 * @param {string} label @param {[T, string][]} choices @param {T} chosen @param {(value: T) => unknown} change
 */
export function choice(label, choices, chosen, change) {
  const items = choices.map(([value, text]) => {
    const props = { type: "radio", name: label, "data-key": `${label} ${value}`, checked: value === chosen };
    const input = h("input", { ...props, onchange: () => change(value) });
    return h("label", "", input, h("span", "", text));
  });
  return h("fieldset", "choice", h("legend", "", label), h("div", "", items));
}

/**
 * @template T
 * @param {string} label @param {[T, string][]} choices @param {T} chosen @param {(value: T) => unknown} change
 */
export function select(label, choices, chosen, change) {
  const options = choices.map(([value, text]) => h("option", { selected: value === chosen }, text));
  return h(
    "select",
    { "aria-label": label, "data-key": label, onchange: (event) => change(choices[event.target.selectedIndex][0]) },
    options,
  );
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", "field", h("span", "", label), control);

/** Opens a modal dialog, which Escape, its cross or a tap outside closes. @param {string} title @param {Child[]} content */
export function dialog(title, ...content) {
  const node = h("dialog", { class: "paper", "aria-label": title });
  const header = h(
    "header",
    "",
    h("h2", "", title),
    iconButton("close", t("app.close"), () => node.close()),
  );
  const body = h("div", { class: "body", tabindex: 0, role: "group", "aria-label": title }, ...content);
  node.append(header, body);
  node.addEventListener("click", (event) => event.target === node && event.detail < 2 && node.close());
  const opener = document.activeElement?.getAttribute("data-key");
  node.addEventListener("close", () => {
    node.remove();
    if (document.activeElement === document.body) refocus(opener);
  });
  document.body.append(node);
  node.showModal();
  return node;
}

/** A browser gives the focus back to a dialog's opener, unless that was rebuilt meanwhile. @param {string | null} [key] The opener's. */
function refocus(key) {
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const successor = key ? within.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  focus(successor ?? within.querySelector("#screen, .body"));
}

/** @param {string} title @param {string} text @param {string} yes @param {() => unknown} proceed */
export function confirm(title, text, yes, proceed) {
  const agree = () => {
    node.close();
    proceed();
  };
  const answers = h(
    "div",
    "actions",
    button(t("app.cancel"), () => node.close()),
    primary(yes, agree),
  );
  const node = dialog(title, h("p", "", text), answers);
}

/** A screen's top line, with the way home. @param {{go: (address: string) => void}} app @param {string} title @param {Child} [end] */
export const pageHeader = (app, title, end) =>
  h(
    "header",
    "page-header",
    iconButton("back", t("app.home"), () => app.go("")),
    h("h1", "", title),
    end,
  );

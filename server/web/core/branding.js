// What the hub's operator has chosen, which the hub writes into the page. Its name is `t("app.name")`.
import { h } from "./dom.js";
import { t } from "./i18n.js";

/** @type {{logo: string, welcome: string, contact: string, game: string}} */
export const BRANDING = {
  logo: "",
  welcome: "",
  contact: "",
  game: "belote",
  ...JSON.parse(document.querySelector("meta[name=belote-branding]")?.getAttribute("content") ?? "{}"),
};

/** An address to visit or write to, without the punctuation after it. */
const ADDRESS = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)]|[\p{L}\p{N}_.+-]+@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+)/u;

/** @param {string} address */
const link = (address) =>
  h("a", { href: /^https?:/.test(address) ? address : `mailto:${address}`, target: "_blank", dir: "ltr" }, address);

/** How to reach the operator, if they have said. */
export function contactLine() {
  const parts = BRANDING.contact.split(ADDRESS).map((part, i) => (i % 2 ? link(part) : part));
  return BRANDING.contact ? h("p", "contact", t("app.contact"), " ", h("bdi", "", parts)) : null;
}

export const privacyLink = () => h("a", { class: "privacy-link", href: "#privacy" }, t("app.privacy"));

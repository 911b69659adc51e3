// The screen of a transfer link, which brings a profile from another device to this browser.
/** @import { Screen } from "../core/app.js" */
import { cardFace } from "../art/card.js";
import { errorText } from "../core/app.js";
import { button, primary } from "../core/controls.js";
import { focus, h } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { personName } from "../core/wording.js";
import { Refusal } from "../net/socket.js";
import { switchProfile, whatIsSetAside } from "../profile/switching.js";

/** Nothing is spent until a button is pressed: mail scanners open links too. @type {Screen} */
export default function transferScreen(app, signal, code) {
  const { client } = app;
  const wanted = () => !signal.aborted;
  const title = h("h1", { tabindex: -1 }, t("transfer.title"));
  const body = h(
    "div",
    "stack",
    h("p", "pulse", t("app.loading")),
    h("a", { class: "button", href: "#" }, t("app.home")),
  );
  /** @param {string} text @param {HTMLElement[]} answers */
  const say = (text, ...answers) => {
    body.replaceChildren(h("p", { role: "alert" }, text), ...answers);
    focus(title);
  };
  const home = () => primary(t("app.home"), () => app.go(""));
  /** @param {unknown} error */
  const fail = (error) => {
    if (!(error instanceof Refusal)) throw error;
    say(errorText(error.code === "bad_message" ? "bad_transfer" : error.code), home());
  };
  const begin = async () => {
    const { player, name } = await client.ask("peek_transfer", { code }, wanted);
    if (player === client.me?.player) return say(t("transfer.own"), home());
    const warning = await whatIsSetAside(app, wanted);
    const redeem = () => switchProfile(app, client.ask("redeem", { code }, wanted), Boolean(warning)).catch(fail);
    say(
      `${t("transfer.question", { name: isolate(personName(name)) })} ${warning}`,
      primary(t("transfer.accept"), redeem),
      button(t("app.cancel"), () => app.go("")),
    );
  };
  begin().catch(fail);
  return h(
    "div",
    "page centred",
    h("section", "paper door", h("span", "card", cardFace("QH")), title, body, h("span")),
  );
}

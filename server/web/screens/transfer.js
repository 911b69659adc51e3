// The screen of a transfer link, which brings a profile from another device to this browser.
/** @import { Screen } from "../core/app.js" */
import { cardFace } from "../art/card.js";
import { errorText } from "../core/app.js";
import { button, primary } from "../core/controls.js";
import { focus, h } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { personName, UNNAMED } from "../core/wording.js";
import { Refusal } from "../net/socket.js";

/** @type {Screen} */
export default function transferScreen(app, signal, code) {
  const { client } = app;
  const title = h("h1", { tabindex: -1 }, t("transfer.title"));
  const body = h("div", "stack", h("p", "pulse", t("app.loading")));
  /** @param {string} text @param {HTMLElement[]} answers */
  const say = (text, ...answers) => {
    body.replaceChildren(h("p", { role: "alert" }, text), ...answers);
    focus(title);
  };
  /** @param {unknown} error */
  const fail = (error) => {
    if (!(error instanceof Refusal)) throw error;
    const home = primary(t("app.home"), () => app.go(""));
    say(errorText(error.code === "bad_message" ? "bad_transfer" : error.code), home);
  };
  const redeem = async () => {
    const { token, name } = await client.ask("redeem", { code }, () => !signal.aborted);
    client.become(token, UNNAMED.test(name) ? "" : name);
    app.toast(t("transfer.done", { name: isolate(personName(name)) }));
    if (signal.aborted) return;
    // Back must not lead to the spent link.
    history.replaceState(null, "", "#profile");
    app.show();
  };
  const begin = async () => {
    const { played, name } = await client.ask("profile", {}, () => !signal.aborted);
    if (played === 0 && !client.me?.rooms.length) return redeem();
    say(
      t("transfer.warning", { name: isolate(personName(name)), count: played }),
      primary(t("transfer.replace"), () => redeem().catch(fail)),
      button(t("transfer.keep"), () => app.go("")),
    );
  };
  begin().catch(fail);
  return h(
    "div",
    "page centred",
    h("section", "paper door", h("span", "card", cardFace("QH")), title, body, h("span")),
  );
}

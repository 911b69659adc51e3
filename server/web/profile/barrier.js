// What somebody sees whom the hub does not let in: that they are banned, or a field for the members' passphrase.
/** @import { App } from "../core/app.js" */
import { errorText } from "../core/app.js";
import { contactLine, privacyLink } from "../core/branding.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { route } from "../core/router.js";
import { switchProfile } from "./switching.js";

const RECOVERY_KEY = /^([\s-]*[0-9a-z]){24}\s*$/i;

/** @param {App} app */
export function showBarrier(app) {
  const { client } = app;
  const node = h("div", { id: "barrier" });
  let triedLink = "";
  const draw = () => {
    const { name, argument } = route();
    const barred = ["admin", "privacy"].includes(name) ? "" : client.barred;
    paint(node, [barred, document.documentElement.lang], () => barred && (barred === "banned" ? banned() : form(app)));
    // A transfer link shows that its holder is a member.
    if (barred === "passphrase" && name === "transfer" && argument !== triedLink) {
      triedLink = argument;
      client.offerPassphrase(argument);
    }
  };
  client.listen({ status: draw });
  document.addEventListener("screenchange", draw);
  document.body.prepend(node);
  draw();
  node.querySelector("input")?.focus();
}

const banned = () =>
  h(
    "section",
    { class: "paper", role: "alert" },
    h("h2", "", t("barrier.banned")),
    h("p", "", t("error.banned")),
    contactLine(),
  );

/** @param {App} app */
function form(app) {
  const trouble = h("p", { role: "alert" });
  const input = h("input", {
    type: "text",
    dir: "auto",
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    "aria-label": t("barrier.passphrase"),
  });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = input.value;
    trouble.textContent = "";
    const refusal = await app.client.offerPassphrase(typed);
    if (refusal) trouble.textContent = errorText(refusal);
    else if (RECOVERY_KEY.test(typed))
      await switchProfile(
        app,
        app.client.ask("recover", { recovery: typed }, () => true),
        false,
      ).catch(() => {});
  };
  return h(
    "form",
    { class: "paper stack", onsubmit },
    h("h2", "", t("barrier.members")),
    h("p", "", t("barrier.help")),
    h("span", "joined", input, h("button", "button primary", t("barrier.enter"))),
    trouble,
    contactLine(),
    privacyLink(),
  );
}

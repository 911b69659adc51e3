// The recovery key: making one to save or print, and restoring a profile from one.
/** @import { App } from "../core/app.js" */
import { icon } from "../art/icons.js";
import { downloadText } from "../community/download.js";
import { errorText } from "../core/app.js";
import { button, dialog, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { longDate } from "../core/profile_notices.js";
import { personName } from "../core/wording.js";
import { copy, sharedAddress } from "../dialogs/invite.js";
import { requestKey } from "../net/client.js";
import { Refusal } from "../net/socket.js";
import { switchProfile, whatIsSetAside } from "./switching.js";

/** @param {App} app @param {AbortSignal} signal */
export function recoverySection(app, signal) {
  const body = h("div", "stack");
  const draw = () => {
    const recovery = app.client.me?.recovery;
    paint(body, recovery ?? null, () => [
      h("p", "", recovery ? t("recovery.made", { date: longDate(recovery.made) }) : t("recovery.about")),
      recovery?.old_until ? h("p", "danger", t("recovery.replaced", { date: longDate(recovery.old_until) })) : null,
      recovery
        ? button(t("recovery.replace"), () => replaceDialog(app))
        : primary(t("recovery.make"), () => app.attempt(makeKey(app))),
      button(t("recovery.restore"), () => restoreDialog(app, signal)),
    ]);
  };
  app.client.listen({ profile: draw }, signal);
  draw();
  return h("section", "paper recovery", h("h2", "", t("recovery.title")), body);
}

/** @param {App} app @param {string} [old] */
async function makeKey(app, old) {
  const { recovery } = await app.client.ask("recovery_key", { old, key: requestKey() + requestKey() });
  const { me } = app.client;
  const address = (me && sharedAddress(me)) ?? new URL(".", location.href).href;
  const how = t("recovery.how", { name: isolate(personName(me?.name ?? "")), address: isolate(`${address}#profile`) });
  const label = h("span", { "aria-live": "polite" }, t("recovery.copy"));
  const copier = button([icon("copy"), label], async () => {
    label.textContent = t((await copy(recovery, copier)) ? "recovery.copied" : "invite.copyByHand");
  });
  const save = () => downloadText("belote-recovery-key.txt", `${recovery}\n\n${how}\n`);
  const actions = h(
    "div",
    "menu",
    primary([icon("download"), t("recovery.save")], save),
    button([icon("sheet"), t("recovery.print")], () => print()),
    copier,
  );
  const sheet = h("div", "stack recovery-sheet", h("code", { dir: "ltr" }, recovery), h("p", "", how));
  const node = dialog(t("recovery.title"), h("div", "stack", sheet, h("p", "danger", t("recovery.once")), actions));
  node.addEventListener("close", () => app.notices.acceptRecovery());
}

/** @param {App} app */
function replaceDialog(app) {
  const replace = (/** @type {string} */ old) => makeKey(app, old.trim() || undefined);
  keyDialog(t("recovery.replace"), t("recovery.replaceHow"), t("recovery.oldKey"), replace);
}

/** @param {App} app @param {AbortSignal} signal */
async function restoreDialog(app, signal) {
  const warning = await app.attempt(whatIsSetAside(app, () => !signal.aborted));
  if (warning === null || signal.aborted) return;
  const restore = (/** @type {string} */ recovery) =>
    switchProfile(app, app.client.ask("recover", { recovery }), Boolean(warning));
  keyDialog(t("recovery.restore"), `${t("recovery.restoreHow")} ${warning}`, t("recovery.title"), restore);
}

/**
 * Asks for a key. A wrong one is said in the dialog, and what was typed stays.
 * @param {string} title @param {string} text @param {string} label @param {(key: string) => Promise<unknown>} use
 */
function keyDialog(title, text, label, use) {
  const input = h("input", {
    type: "text",
    dir: "ltr",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 200,
  });
  const problem = h("p", { role: "alert", class: "danger" });
  const submit = h("button", "button primary", t("recovery.proceed"));
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await use(input.value);
      node.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = errorText(error.code);
      submit.disabled = false;
    }
  };
  const key = h("label", "stack", label, input);
  const form = h("form", { class: "stack", onsubmit }, h("p", "", text), key, problem, h("div", "actions", submit));
  const node = dialog(title, form);
  input.focus();
}

// The devices that hold this profile: adding one, and signing one out.
/** @import { App } from "../core/app.js" */
/** @import { DeviceFacts } from "../net/types.js" */
import { icon } from "../art/icons.js";
import { shortDate } from "../community/dates.js";
import { askOrShowRefusal } from "../community/loading.js";
import { button, confirm, dialog } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, isolate, t } from "../core/i18n.js";
import { linkPanel } from "../dialogs/invite.js";

/** @param {App} app @param {AbortSignal} signal */
export function devicesSection(app, signal) {
  const list = h("div");
  const show = async () => {
    const devices = (await askOrShowRefusal(app, signal, list, "devices"))?.devices;
    const row = (/** @type {DeviceFacts} */ device) => deviceRow(app, device, devices?.length === 1);
    if (devices) paint(list, devices, () => h("ul", "games devices", devices.map(row)));
  };
  app.client.listen({ profile: show }, signal);
  show();
  const signOutOthers = () =>
    confirm(t("devices.others"), t("devices.othersWarning"), t("devices.signOut"), async () => {
      if ((await app.attempt(app.client.signOutOthers())) !== null) app.toast(t("devices.othersDone"));
    });
  const menu = h(
    "div",
    "menu",
    button([icon("phone"), t("transfer.offer")], () => offerTransfer(app, show), { "data-key": "transfer" }),
    button([icon("leave"), t("devices.others")], signOutOthers),
  );
  return h("section", "paper", h("h2", "", t("devices.title")), list, menu);
}

/** @param {App} app @param {DeviceFacts} facts @param {boolean} only */
function deviceRow(app, facts, only) {
  const { device, added, seen } = facts;
  const name = facts.name || t("devices.unnamed");
  const detail = inRow([
    facts.this ? t("devices.this") : t("devices.seen", { date: shortDate(seen) }),
    t("devices.added", { date: shortDate(added) }),
  ]);
  const signOut = () => (facts.this ? app.attempt(app.client.quit(device)) : app.send("sign_out", { device }));
  const ask = () => {
    const last = only && !app.client.me?.recovery;
    const warning = last
      ? t("devices.lastWarning")
      : t(facts.this ? "devices.ownWarning" : "devices.warning", { name: isolate(name) });
    confirm(t("devices.signOut"), warning, t("devices.signOut"), signOut);
  };
  const about = h("span", "about", h("b", "", h("bdi", "", name)), h("small", "", detail));
  const label = inRow([t("devices.signOut"), name, detail]);
  return h(
    "li",
    "",
    h("div", "", about, button(t("devices.signOut"), ask, { "data-key": device, "aria-label": label })),
  );
}

/** @param {App} app @param {() => unknown} closed */
async function offerTransfer(app, closed) {
  const reply = await app.send("transfer");
  if (!reply) return;
  const minutes = Math.round((reply.expires - app.client.now()) / 60_000);
  const panel = linkPanel(app, `transfer=${reply.code}`, t("transfer.link"));
  const body = h("div", "stack", h("p", "", t("transfer.how", { minutes })), panel);
  dialog(t("transfer.offer"), body).addEventListener("close", closed);
}

/** @import { App } from "../core/app.js" */
/** @import { HelloReply } from "../net/types.js" */
import { icon } from "../art/icons.js";
import { button, dialog } from "../core/controls.js";
import { focus, h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { keyedAddress } from "../net/link_keys.js";
import { offerFriends } from "../people/offer.js";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])\.?$/;

/**
 * The address at which somebody else can reach this hub, or null if nobody can.
 * @param {Pick<HelloReply, "public_url" | "network_url">} hub @param {string} page
 */
export function sharedAddress({ public_url, network_url }, page = location.href) {
  const found = [public_url, new URL(".", page).href, network_url].find(
    (url) => url && !LOOPBACK.test(new URL(url).hostname),
  );
  return found?.replace(/\/*$/, "/") ?? null;
}

/**
 * Whether the text was copied.
 * @param {string} text @param {HTMLElement} near Where a hidden field may go: an open dialog makes the rest of the
 * page inert.
 */
export async function copy(text, near) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no `navigator.clipboard`.
    const source = h("textarea", { class: "unseen", readonly: true }, text);
    near.after(source);
    source.focus({ preventScroll: true });
    source.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    source.remove();
    focus(near);
    return copied;
  }
}

/** @param {App} app @param {string} text */
export function qrCode(app, text) {
  const node = svg("svg", { class: "qr", role: "img", "aria-label": t("invite.qr"), "shape-rendering": "crispEdges" });
  app.send("qr", { text }).then((reply) => {
    const rows = reply?.rows ?? [];
    const runs = rows.flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
    );
    node.setAttribute("viewBox", `-4 -4 ${rows.length + 8} ${rows.length + 8}`);
    node.append(svg("path", { d: runs.join("") }));
  });
  return node;
}

/** A room's code, link and QR code, and the friends who are online. @param {App} app @param {string} room @param {AbortSignal} signal */
export function invitation(app, room, signal) {
  const code = h("p", "room-code", h("small", "", t("invite.code")), h("b", { dir: "ltr" }, room));
  const friends = offerFriends(app, h("div", "friends-here"), signal, room);
  const key = app.client.state?.room === room ? app.client.state.link_key : undefined;
  return [friends, linkPanel(app, keyedAddress("room", room, key), t("invite.link"), code)];
}

/** @param {App} app @param {string} room */
export function inviteDialog(app, room) {
  const open = new AbortController();
  dialog(t("invite.title"), invitation(app, room, open.signal)).addEventListener("close", () => open.abort());
}

/**
 * A link for somebody else, with its QR code.
 * @param {App} app @param {string} address @param {string} name @param {HTMLElement} [code]
 */
export function linkPanel(app, address, name, code) {
  const base = app.client.me && sharedAddress(app.client.me);
  if (!base) {
    const command = h("code", { dir: "ltr" }, "belote serve --host 0.0.0.0");
    return h("div", "invite alone", code, h("p", "", t("invite.loopback")), command);
  }
  const url = `${base}#${address}`;
  const label = h("span", { "aria-live": "polite" }, t("invite.copy"));
  const copier = button([icon("copy"), label], async () => {
    label.textContent = t((await copy(url, copier)) ? "invite.copied" : "invite.copyByHand");
    setTimeout(() => label.replaceChildren(t("invite.copy")), 3500);
  });
  // Closing the share sheet rejects, and is no fault.
  const share = () => navigator.share({ title: t("app.name"), url }).catch(() => {});
  return h(
    "div",
    "invite",
    qrCode(app, url),
    h("div", "", code, copier, "share" in navigator && button([icon("share"), t("invite.share")], share)),
    h("input", {
      type: "text",
      readonly: true,
      dir: "ltr",
      value: url,
      "aria-label": name,
      onfocus: (event) => event.target.select(),
    }),
  );
}

// A contest's link, code and QR code.
/** @import { App } from "../core/app.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { linkPanel } from "../dialogs/invite.js";
import { keyedAddress } from "../net/link_keys.js";

/** @param {string} code */
export const contestCode = (code) =>
  h("p", "room-code", h("small", "", t("contest.code")), h("b", { dir: "ltr" }, code));

/** @typedef {{contest: string, link_key?: string}} Linked */

/** @param {Linked} linked */
export const contestAddress = ({ contest, link_key }) => keyedAddress("contest", contest, link_key);

/** @param {App} app @param {Linked} linked */
export const contestInvitation = (app, linked) =>
  linkPanel(app, contestAddress(linked), t("contest.link"), contestCode(linked.contest));

// A contest's link, code and QR code.
/** @import { App } from "../core/app.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { linkPanel } from "../dialogs/invite.js";

/** @param {string} code */
export const contestCode = (code) =>
  h("p", "room-code", h("small", "", t("contest.code")), h("b", { dir: "ltr" }, code));

/** @param {App} app @param {string} code */
export const contestInvitation = (app, code) => linkPanel(app, `contest=${code}`, t("contest.link"), contestCode(code));

// The fair-deals check's result as a badge. Pressing it gives the reason, and the limits of the proof.
/** @import { CheckResult } from "./check.js" */
import { icon } from "../art/icons.js";
import { button, dialog } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** Each status's icon, and the class that colours it. @type {Record<string, [import("../art/icons.js").Icon, string]>} */
const LOOKS = {
  verified: ["verified", "verified"],
  consistent: ["sheet", "consistent"],
  matching: ["eye", "consistent"],
  unchecked: ["phone", "consistent"],
  pending: ["last", "pending"],
  unproven: ["doubt", "unproven"],
  failed: ["doubt", "failed"],
};

/** @param {CheckResult} result */
export function fairnessBadge(result) {
  const { status } = result;
  const [sign, tone] = LOOKS[status];
  const label = [icon(sign), t(`fair.status.${status}`)];
  return button(label, () => explain(result), { class: `fairness ${tone}`, "data-key": "fairness" });
}

/** @param {CheckResult} result */
function explain({ status, finding, deal = 0, proof, note }) {
  /** @param {string} label @param {string | null | undefined} value */
  const figure = (label, value) => value && h("p", "", h("small", "", label), h("code", { dir: "ltr" }, value));
  const [sign, tone] = LOOKS[status];
  const steps = t("fair.how")
    .split("\n")
    .map((line) => h("li", "", line));
  const figures = h(
    "details",
    "",
    h("summary", "", t("fair.figures")),
    figure(t("fair.commitment"), note?.commitment ?? proof.commitment),
    figure(t("fair.nonce"), note?.nonce),
    figure(t("fair.secret"), proof.secret),
  );
  dialog(
    t(`fair.status.${status}`),
    h(
      "div",
      "prose proof",
      h("p", `finding ${tone}`, icon(sign), t(`fair.finding.${finding}`, { deal })),
      h("h3", "", t("fair.howTitle")),
      h("ol", "", steps),
      h("h3", "", t("fair.limitsTitle")),
      h("p", "", t("fair.limits")),
      figures,
    ),
  );
}

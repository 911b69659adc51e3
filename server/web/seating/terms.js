// What a player says yes to.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { primary } from "../core/controls.js";
import { t } from "../core/i18n.js";
import { optionLabels } from "../core/wording.js";
import { Refusal } from "../net/socket.js";
import { yetToAgree } from "./ranked.js";

/** Empty for the usual ones. @param {Snapshot["settings"]} settings */
export const signalsLabel = ({ signals }) =>
  ({ direct: "", indirect: t("tag.indirectSignals"), none: t("tag.noSignals") })[signals] ?? "";

/** @param {Snapshot} state */
export function termLabels({ options, settings }) {
  const labels = optionLabels(options);
  if (settings.visibility === "public") labels.push(t("plan.public"));
  if (settings.clock) labels.push(t("tag.clock", { seconds: settings.clock }));
  if (settings.coach) labels.push(t("tag.coach"));
  if (signalsLabel(settings)) labels.push(signalsLabel(settings));
  return labels;
}

/** A button for the viewer's yes to the terms on the screen, if it is wanted. @param {App} app @param {Snapshot} state */
export function agreeButton(app, state) {
  if (state.seat === null || !yetToAgree(state).includes(state.seat)) return null;
  const agree = () =>
    app.client.ask("agree", { terms: state.terms }).catch((error) => {
      if (!(error instanceof Refusal && error.code === "too_late")) throw error;
      app.toast(t("waiting.termsChanged"));
    });
  return primary(t("waiting.agree"), () => app.attempt(agree()));
}

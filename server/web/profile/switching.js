// Making this browser another profile's, by a transfer link or a recovery key.
/** @import { App } from "../core/app.js" */
/** @import { RedeemReply } from "../net/types.js" */
import { isolate, t } from "../core/i18n.js";
import { personName } from "../core/wording.js";

/** A sentence about the present profile, if it has anything to lose. @param {App} app @param {() => boolean} wanted */
export async function whatIsSetAside({ client }, wanted) {
  const { played, name } = await client.ask("profile", {}, wanted);
  const { tables } = await client.ask("tables", {}, wanted);
  if (played === 0 && tables.length === 0) return "";
  return t("transfer.warning", { name: isolate(personName(name)), count: played });
}

/** @param {App} app @param {Promise<RedeemReply>} granted @param {boolean} keepPresent */
export async function switchProfile(app, granted, keepPresent) {
  const { token, name, player } = await granted;
  const same = player === app.client.me?.player;
  // Back must not lead to a spent link.
  app.replace("profile");
  await app.client.become(token, keepPresent && !same);
  app.notices.forgetLoss();
  if (same) app.show();
  app.toast(t("transfer.done", { name: isolate(personName(name)) }));
}

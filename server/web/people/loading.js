// The code of chat and friends is fetched when it is first needed.
/** @import { App } from "../core/app.js" */
import { loadStrings, t } from "../core/i18n.js";
import { stylesheet } from "../core/lazy.js";

/**
 * A module with the strings and styles of chat and friends, or null if they cannot be had.
 * @template M @param {App} app @param {() => Promise<M>} module
 */
export async function loadSocial(app, module) {
  const loaded = await Promise.all([module(), loadStrings("social"), stylesheet("social")]).catch(() => null);
  if (!loaded) {
    app.updates.missedFile();
    app.toast(t("app.notLoaded"));
  }
  return loaded?.[0] ?? null;
}

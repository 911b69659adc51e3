/** @import { App } from "../core/app.js" */
import { loadSocial } from "../people/loading.js";

/** Puts the chat's panel on the page whenever the chat is shown. @param {App} app */
export function attendChat(app) {
  const { chat } = app;
  /** @type {AbortController | null} */
  let panel = null;
  chat.addEventListener("change", async () => {
    if (chat.shown === Boolean(panel)) return;
    panel?.abort();
    panel = chat.shown ? new AbortController() : null;
    if (!panel) return;
    const { signal } = panel;
    const loaded = await loadSocial(app, () => import("./panel.js"));
    if (signal.aborted) return;
    if (loaded) loaded.showPanel(app, signal);
    else chat.toggle(false);
  });
}

/** @import { App } from "../core/app.js" */
import { loadSocial } from "./loading.js";

/** Opens a card for each name that is pressed, and calls the reader when a friend does. @param {App} app */
export function attendPeople(app) {
  /** @param {MouseEvent | KeyboardEvent} event */
  const open = async (event) => {
    const name = event.target instanceof Element && event.target.closest("[data-person]");
    if (!(name instanceof HTMLElement) || event.detail > 1) return;
    if ("key" in event && (name.tagName === "BUTTON" || !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    (await loadSocial(app, () => import("./card.js")))?.playerCard(app, name.dataset.person ?? "");
  };
  document.addEventListener("click", open);
  document.addEventListener("keydown", open);

  const untilCalled = new AbortController();
  app.circle.listen(async () => {
    const { invitations, asking } = app.circle.state;
    if (invitations.length + asking.length === 0) return;
    untilCalled.abort();
    (await loadSocial(app, () => import("./calls.js")))?.showCalls(app);
  }, untilCalled.signal);
}

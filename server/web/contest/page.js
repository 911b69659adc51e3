// What a contest's three pages share: following it, keeping it fresh, and saying why a change was refused.
/** @import { App } from "../core/app.js" */
/** @import { Fields } from "../core/types.js" */
/** @import { Act } from "./following.js" */
import { loading, refusalNotice } from "../community/loading.js";
import { errorText } from "../core/app.js";
import { pageHeader } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { Refusal } from "../net/socket.js";
import { Roster } from "./roster.js";
import { usherFor } from "./usher.js";

/** The hub sends somebody who has a seat little news of their contest, so their page asks. */
const ASK_EVERY = 3000;

/**
 * @param {App} app @param {AbortSignal} signal @param {string} code
 * @param {(first: Roster) => {node: HTMLElement, draw: (roster: Roster) => unknown}} build
 */
export function contestPage(app, signal, code, build) {
  const { following } = usherFor(app);
  const blank = (/** @type {HTMLElement} */ content) => h("div", "page", pageHeader(app, t("contest.title")), content);
  const node = h("div", "", blank(loading()));
  /** @param {string} reason */
  const refuse = (reason) => node.replaceChildren(blank(refusalNotice(reason, () => app.show())));

  following.follow(code).then(
    (first) => {
      if (signal.aborted) return;
      const page = build(new Roster(first));
      const draw = () => {
        const { state } = following;
        if (!state) return refuse("unknown_contest");
        document.title = `${state.name} · ${t("app.name")}`;
        if (state.you.entrant) app.navigation.keepBackInside();
        page.draw(new Roster(state));
      };
      draw();
      node.replaceChildren(page.node);
      following.listen(draw, signal);
      const isSeated = () => typeof app.client.state?.seat === "number";
      every(ASK_EVERY, signal, () => isSeated() && app.client.online && following.refresh());
    },
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      refuse(error.code);
    },
  );
  return node;
}

/** The hub's usual words for these are about a table. @type {Record<string, string>} */
const REFUSALS = { not_allowed: "contest.notNow", not_host: "contest.notOrganiser" };

/**
 * Asks for a change to the contest, and tells the reader if it is refused. Whether it was made.
 * @template {Act} K @param {App} app @param {K} type @param {Omit<Fields<K>, "contest">} fields
 */
export async function act(app, type, fields) {
  try {
    await usherFor(app).following.change(type, fields);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "dropped") app.toast(error.code in REFUSALS ? t(REFUSALS[error.code]) : errorText(error.code));
    return false;
  }
}

/**
 * Gives a region one child for each item, and rebuilds only those that changed, so that no press is lost.
 * @template T
 * @param {HTMLElement} region @param {"li" | "tr"} tag @param {T[]} items
 * @param {(item: T) => import("../core/dom.js").Child} build
 */
export function paintEach(region, tag, items, build) {
  while (region.children.length > items.length) region.lastElementChild?.remove();
  for (const [place, item] of items.entries()) {
    const child = region.children[place] ?? region.appendChild(h(tag));
    paint(/** @type {HTMLElement} */ (child), item, () => build(item));
  }
}

/** The organiser's notice. @param {HTMLElement} region @param {string} notice */
export const paintNotice = (region, notice) =>
  paint(region, notice, () => notice && h("p", { class: "contest-notice", dir: "auto" }, notice));

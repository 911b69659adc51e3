// The profile's friends, the people played with, and those who are muted or blocked.
/** @import { App } from "../core/app.js" */
/** @import { Acquaintance, Person } from "../net/types.js" */
import { shortDate } from "../community/dates.js";
import { button, iconButton, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { personName } from "../core/wording.js";
import { inviteButtons } from "../people/inviting.js";
import { personList } from "../people/rows.js";

const FIRST_SHOWN = 6;

/** @param {App} app @param {AbortSignal} signal */
export function peopleSection(app, signal) {
  const { circle, client } = app;
  const node = h("section", "paper circle");
  /** @type {Acquaintance[]} */
  let met = [];
  let most = FIRST_SHOWN;
  const showAll = () => {
    most = met.length;
    draw();
  };
  const draw = () => {
    const lists = /** @type {const} */ (["friends", "asking", "asked", "blocked"]);
    const others = met.filter(({ player }) => !lists.some((list) => circle.has(list, player)));
    paint(node, [circle.state, met, most], () => [
      h("h2", "", t("people.friends")),
      ...friendLists(app),
      others.length > 0 && h("h3", "", t("people.met")),
      personList(others.slice(0, most), (person) => ({
        note: inRow([t("people.games", { count: person.games }), shortDate(person.last)]),
        actions: act(app, person, "people.add", "befriend", true),
      })),
      others.length > most && button(t("people.more"), showAll, { class: "button plain" }),
      ...keptAway(app),
    ]);
  };
  client
    .ask("met", {}, () => !signal.aborted)
    .then(({ players }) => {
      met = players;
      draw();
    })
    .catch(() => {});
  circle.listen(draw, signal);
  draw();
  return node;
}

/**
 * @param {App} app @param {Person} person @param {string} key Of its label.
 * @param {"befriend" | "mute" | "block"} type @param {boolean} on @param {typeof button} [make]
 */
const act = (app, { player, name }, key, type, on, make = button) =>
  make(t(key), () => app.send(type, { player, on }), {
    "aria-label": inRow([t(key), personName(name)]),
    "data-key": `${type} ${player}`,
  });

/** @param {App} app */
function friendLists(app) {
  const { friends, asking, asked } = app.circle.state;
  const order = new Intl.Collator(document.documentElement.lang);
  const sorted = [...friends].sort((a, b) => Number(b.online) - Number(a.online) || order.compare(a.name, b.name));
  return [
    friends.length + asking.length + asked.length === 0 && h("p", "blank", t("people.none")),
    personList(asking, (person) => ({
      note: t("people.asksYou"),
      actions: [
        act(app, person, "people.accept", "befriend", true, primary),
        iconButton("close", t("people.decline"), () => app.send("befriend", { player: person.player, on: false })),
      ],
    })),
    personList(sorted, (friend) => ({
      note: t(friend.online ? "people.isOnline" : "people.isOffline"),
      actions: friend.online && inviteButtons(app, friend),
    })),
    personList(asked, (person) => ({
      note: t("people.asked"),
      actions: act(app, person, "app.cancel", "befriend", false),
    })),
  ];
}

/** @param {App} app */
function keptAway(app) {
  const { muted, blocked } = app.circle.state;
  return [
    muted.length + blocked.length > 0 && h("h3", "", t("people.keptAway")),
    personList(blocked, (person) => ({ actions: act(app, person, "people.unblock", "block", false) })),
    personList(muted, (person) => ({ actions: act(app, person, "people.unmute", "mute", false) })),
  ];
}

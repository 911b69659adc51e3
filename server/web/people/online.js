// The friends who are online, each one tap from an invitation.
/** @import { App } from "../core/app.js" */
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { inviteButtons } from "./inviting.js";
import { personList } from "./rows.js";

/** Home stays short. The profile has them all. */
const ON_HOME = 3;

/** @param {App} app @param {HTMLElement} region @param {AbortSignal} signal @param {string} [room] */
export function showOnlineFriends(app, region, signal, room) {
  const { circle, client } = app;
  const draw = () => {
    const seated = room ? (client.state?.seats ?? []).filter(({ left }) => !left).map(({ player }) => player) : [];
    const free = circle.state.friends.filter(({ player, online }) => online && !seated.includes(player));
    const shown = room ? free : free.slice(0, ON_HOME);
    paint(
      region,
      [free, circle.state.inviting],
      () =>
        shown.length > 0 &&
        h(
          "section",
          room ? "friends-online" : "friends-online panel",
          h("h3", "", t("people.online")),
          personList(shown, (friend) => ({ actions: inviteButtons(app, friend, room) })),
          free.length > shown.length && h("a", { class: "button plain", href: "#profile=friends" }, t("people.all")),
        ),
    );
  };
  circle.listen(draw, signal);
  client.listen({ snapshot: draw, events: draw }, signal);
  draw();
}

// The screen for somebody who cannot enter a room, or was put out of it: why, and what they can do.
/** @import { App } from "../core/app.js" */
/** @import { PushedFrame } from "../core/types.js" */

import { cardFace } from "../art/card.js";
import { errorText } from "../core/app.js";
import { button, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { nameAt } from "../core/wording.js";
import { friendsDialog, playSolo } from "../dialogs/new_game.js";
import { nameField } from "../dialogs/settings.js";
import { allows } from "../net/allows.js";

/** Reasons that have a page of their own, with the card that is drawn on it. @type {Record<string, [string, string]>} */
const PAGES = {
  unknown_room: ["dead", "JD"],
  bad_message: ["dead", "JD"],
  gone: ["dead", "JD"],
  replaced: ["replaced", "QD"],
  room_full: ["full", "JS"],
  seat_taken: ["full", "JS"],
  already_started: ["full", "JS"],
  removed: ["removed", "KS"],
  unseated: ["unseated", "QS"],
  closed: ["closed", "JS"],
  no_spectators: ["closed", "JS"],
};

/** @param {App} app @param {AbortSignal} signal @param {string} room @param {string} reason */
export function doorScreen(app, signal, room, reason) {
  const [page, card] = PAGES[reason] ?? ["", "JD"];
  const offers = h("div", "stack");
  const again = () => app.go(`room=${room}`);
  const newGame = () => [
    primary(t("home.playNow"), () => playSolo(app)),
    button(t("home.friends"), () => friendsDialog(app)),
  ];

  if (page === "replaced") offers.append(primary(t("door.playHere"), again));
  else if (page === "full" || page === "unseated") offerWaysIn(app, signal, room, offers);
  else offers.append(...(page ? newGame() : [primary(t("door.retry"), () => app.show())]));

  return h(
    "div",
    "page centred",
    h(
      "section",
      "paper door",
      h("span", "card", cardFace(card)),
      h("h1", { tabindex: -1, "data-first": true }, t(page ? `door.title.${page}` : "door.trouble")),
      h("p", "", page ? t(`door.text.${page}`) : errorText(reason)),
      offers,
      button(t("app.home"), () => app.go(""), { class: "button plain" }),
    ),
  );
}

/** @param {App} app @param {AbortSignal} signal @param {string} room @param {HTMLElement} offers */
async function offerWaysIn(app, signal, room, offers) {
  const reply = await app.send("peek", { room });
  if (!reply) return;
  const table = reply.listing;
  const mayKnock = allows(table, "knock") && table.phase === "playing";
  const open = table.seats.filter((seat) => mayKnock && (seat.bot || !seat.online || seat.stand_in));
  /** @type {number | null} */
  let asked = null;

  const showOffers = (news = "") => {
    asked = null;
    const knocks = open.map(({ seat }) => button(t("door.knock", { name: nameAt(table, seat) }), () => knock(seat)));
    const watch = table.watchable && primary(t("home.watch"), () => app.go(`watch=${table.room}`));
    offers.replaceChildren(
      h("div", "stack", news && h("p", { role: "alert" }, news), watch, open.length > 0 && nameField(app), knocks),
    );
  };
  const withdraw = () => {
    if (asked !== null) app.client.leave();
    showOffers();
  };
  /** @param {number} seat */
  const knock = async (seat) => {
    asked = seat;
    offers.replaceChildren(
      h("p", { role: "status", class: "pulse" }, t("door.knocking")),
      button(t("app.cancel"), withdraw),
    );
    if (!(await app.send("knock", { room, seat }))) showOffers();
  };
  /** @param {PushedFrame} frame */
  const frame = (frame) => {
    if (frame.type !== "verdict") return;
    showOffers(frame.accepted ? "" : t("door.refused"));
    if (frame.accepted) app.show();
  };
  // The hub forgets a knock when its connection closes, so knock again.
  const status = () => app.client.online && asked !== null && knock(asked);
  if (signal.aborted) return;
  app.client.listen({ frame, status }, signal);
  signal.addEventListener("abort", withdraw);
  showOffers();
}

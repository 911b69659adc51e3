// The screen for somebody who is outside a room: who is in it, or why they are out, and what they can do.
/** @import { App } from "../core/app.js" */
/** @import { Listing } from "../net/types.js" */

import { cardFace } from "../art/card.js";
import { errorText } from "../core/app.js";
import { button, iconButton, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { nearestPreset } from "../core/games.js";
import { t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { nameAt } from "../core/wording.js";
import { friendsDialog, playSolo } from "../dialogs/new_game.js";
import { nameField } from "../dialogs/settings.js";
import { rulesDialog } from "../guide/guide.js";
import { listingRow } from "../lobby/listing.js";
import { isForOthers, WaysIn } from "../lobby/ways_in.js";
import { Refusal } from "../net/socket.js";

const LOOK_EVERY = 3000;

/** Reasons that have a page of their own, with the card that is drawn on it. @type {Record<string, [string, string]>} */
const PAGES = {
  unknown_room: ["dead", "JD"],
  bad_message: ["dead", "JD"],
  shut: ["shut", "KC"],
  gone: ["dead", "JD"],
  replaced: ["replaced", "QD"],
  removed: ["removed", "KS"],
  unseated: ["unseated", "QS"],
  not_seated: ["unseated", "QS"],
  closed: ["closed", "JS"],
  no_spectators: ["closed", "JS"],
};

/** @param {App} app @param {AbortSignal} signal @param {string} room @param {string} reason Empty for a newcomer. */
export function doorScreen(app, signal, room, reason) {
  const [page, card] = PAGES[reason] ?? ["", reason ? "JD" : "KH"];
  const heading = h(
    "h1",
    { tabindex: -1, "data-first": true },
    reason && t(page ? `door.title.${page}` : "door.trouble"),
  );
  const text = reason && h("p", "", page ? t(`door.text.${page}`) : errorText(reason));
  const offers = h("div", "stack");

  if (page === "replaced") offers.append(primary(t("door.playHere"), () => app.show()));
  else if (!reason || page === "unseated" || page === "closed")
    showTable(app, signal, room, offers, !reason && heading);
  else if (!page || page === "removed") offers.append(primary(t("door.retry"), () => app.show()));
  else {
    offers.append(
      primary(t("home.playNow"), () => playSolo(app)),
      button(t("home.friends"), () => friendsDialog(app)),
    );
  }

  const home = button(t("app.home"), () => app.go(""), { class: "button plain" });
  return h(
    "div",
    "page centred",
    h("section", "paper door", h("span", "card", cardFace(card)), heading, text, offers, home),
  );
}

/**
 * Keeps the table, and the ways into it, up to date.
 * @param {App} app @param {AbortSignal} signal @param {string} room @param {HTMLElement} region
 * @param {HTMLElement | false} heading
 */
function showTable(app, signal, room, region, heading) {
  const { client } = app;
  const [summary, about, name] = [h("div"), h("div", "door-game"), nameField(app)];
  const ways = new WaysIn(app, signal, () => look());
  const look = async () => {
    try {
      const { listing } = await client.ask("peek", { room }, () => !signal.aborted);
      if (signal.aborted) return;
      if (listing.fixture && listing.phase === "over") {
        app.replace(`contest=${listing.fixture.contest}`);
        return app.show();
      }
      const table = { ...listing, me: client.me?.player };
      if (heading) heading.textContent = isForOthers(table, client.me?.program) ? t("home.quick") : title(table);
      paint(summary, table, () => listingRow(table));
      paint(about, table.options, () => aboutGame(table));
      name.hidden = !ways.draw(listing);
      if (!summary.isConnected) region.replaceChildren(summary, about, name, ways.node);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "unknown_room" && !signal.aborted) app.show();
    }
  };
  region.append(h("p", "pulse", t("app.loading")));
  look();
  every(LOOK_EVERY, signal, () => client.online && !client.inside && !document.hidden && look());
}

/** For a guest who may never have played this game. @param {Listing} table */
const aboutGame = ({ options }) => [
  h("small", "", t(`game.about.${nearestPreset(options).game}`)),
  iconButton("book", t("rules.title"), () => rulesDialog(options)),
];

/** @param {Listing & {me?: string}} table */
function title(table) {
  if (table.phase === "playing") return t("door.underWay");
  if (table.free === 0) return t("door.full");
  const host = table.seats.find((seat) => seat.player && seat.player === table.host && seat.player !== table.me);
  return host ? t("door.invitedBy", { name: nameAt(table, host.seat) }) : t("door.invited");
}

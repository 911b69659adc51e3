// The reader's own tables, on Home: to go on with, or to give up.
/** @import { App } from "../core/app.js" */
/** @import { OwnTable } from "../net/types.js" */
import { confirm, iconButton, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { roomAddress } from "../core/navigation.js";
import { listingRow, progress } from "./listing.js";

const SHOWN_AT_FIRST = 2;

/**
 * @param {App} app @param {AbortSignal} signal @param {HTMLElement} region
 * @param {Promise<{room: string | null} | null>} today Its attempt has a tile of its own.
 */
export async function showOwnTables(app, signal, region, today) {
  const reply = await app.client.ask("tables", {}, () => !signal.aborted).catch(() => null);
  const [daily, me] = [(await today)?.room, app.client.me?.player];
  if (!reply) return;
  const tables = reply.tables.filter(
    ({ listing: { room, phase, seats, fixture }, seat }) =>
      room !== daily &&
      !fixture &&
      (phase !== "over" || seat === null || seats.some(({ player }) => player && player !== me)),
  );
  paint(region, tables, () => {
    const rows = tables.map((table) => row(app, table, () => showOwnTables(app, signal, region, today)));
    const more = rows.splice(SHOWN_AT_FIRST);
    const summary = h("summary", "", t("home.moreTables", { count: more.length }));
    return [...rows, more.length > 0 && h("details", "", summary, h("div", "listings", more))];
  });
}

/** @param {App} app @param {OwnTable} own @param {() => unknown} changed */
function row(app, { listing, seat, day, changed: time }, changed) {
  const { room, phase, seats } = listing;
  const me = app.client.me?.player;
  const alone = seats.every((other) => !other.player || other.player === me);
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    weekday: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  const title = day ? t("daily.title") : seat === null ? t("home.hosting") : t("home.withBot");
  const facts = [progress(listing), format.format(time), isolate(day ?? room)];

  const resume = () =>
    seat !== null && seats[seat].left ? app.enter("join", { room }) : app.go(roomAddress({ room, seat }));
  const warning = t(phase === "playing" && seat !== null ? "home.giveUpGame" : "home.giveUpTable");
  const giveUp = () =>
    confirm(t("home.giveUp"), warning, t("home.giveUp"), () => app.send("give_up", { room }).then(changed));
  const actions = [
    primary(t("home.continue"), resume, { "data-key": room }),
    iconButton("close", t("home.giveUp"), giveUp, { "data-key": `give up ${room}` }),
  ];
  const named = seat !== null && (!alone || phase === "waiting");
  return listingRow({ ...listing, me }, actions, { title: named ? undefined : title, facts });
}

// The public tables, on Home and behind Quick play.
/** @import { App } from "../core/app.js" */
/** @import { Listing } from "../net/types.js" */
import { button } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { sameOptions, withoutDefaults } from "../core/games.js";
import { t } from "../core/i18n.js";
import { PRESETS } from "../core/rules.js";
import { allows } from "../net/allows.js";
import { listingRow } from "./listing.js";

/** Returns them too. @param {App} app @param {AbortSignal} signal @param {HTMLElement} region */
export async function showOpenTables(app, signal, region) {
  const reply = await app.client.ask("list", {}, () => !signal.aborted).catch(() => null);
  if (!reply) return [];
  const { rooms } = reply;
  paint(region, rooms, () =>
    rooms.length ? rooms.map((table) => row(app, table)) : h("p", "quiet", t("home.noTables")),
  );
  return rooms;
}

/** @param {Listing[]} tables @param {string} game */
const quickTables = (tables, game) =>
  tables.filter((table) => allows(table, "quick") && sameOptions(table.options, PRESETS[game]));

/** How many people wait for quick play of this game. @param {Listing[]} tables @param {string} game */
export const countWaiting = (tables, game) =>
  quickTables(tables, game)
    .filter(({ phase }) => phase === "waiting")
    .flatMap(({ seats }) => seats.filter(({ player, online }) => player && online)).length;

/** @param {App} app @param {Listing} table */
function row(app, table) {
  const { room, terms } = table;
  /** @param {string} address @param {string} label */
  const link = (address, label) => h("a", { class: "button", href: `#${address}`, "data-key": address }, label);
  const join =
    table.free > 0
      ? button(t("home.join"), () => app.enter("join", { room, terms }), { "data-key": room })
      : allows(table, "reserve") && link(`room=${room}`, t("home.join"));
  return listingRow({ ...table, me: app.client.me?.player }, [
    join,
    table.watchable && link(`watch=${room}`, t("home.watch")),
  ]);
}

/**
 * Where somebody is playing this game with bots for want of people, it shows that table's door before opening another.
 * @param {App} app @param {string} game
 */
export async function quickPlay(app, game) {
  // Always a preset, or the few who wait would be split among queues.
  const options = withoutDefaults(PRESETS[game]);
  const from = location.href;
  const reply = await app.client.ask("list").catch(() => null);
  if (location.href !== from) return;
  const me = app.client.me?.player;
  const tables = quickTables(reply?.rooms ?? [], game);
  const withBots = tables.find(
    ({ seats, queued = 0 }) =>
      seats.filter((seat) => seat.bot).length > queued &&
      seats.some((seat) => seat.player && seat.online && !seat.stand_in) &&
      seats.every((seat) => seat.player !== me && !app.circle.has("blocked", seat.player ?? "")),
  );
  if (withBots && tables.every((table) => table.phase !== "waiting")) app.go(`room=${withBots.room}`);
  else await app.enter("quick", { options });
}

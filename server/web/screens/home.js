/** @import { App } from "../core/app.js" */
/** @import { DayReply, Listing } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { button, iconButton, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, isolate, num, signed, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { optionLabels, seatName } from "../core/wording.js";
import { friendsDialog, playSolo, soloDialog } from "../dialogs/new_game.js";
import { languageSelect, nameField, settingsDialog } from "../dialogs/settings.js";

/** @param {App} app @param {AbortSignal} signal */
export function homeScreen(app, signal) {
  const fan = ["JS", "QD", "KH", "QH", "JC"].map((card, i) =>
    h("span", { class: "card", "--at": i - 2 }, cardFace(card)),
  );
  const resumable = h("section", "resumable");
  const tables = h("div", "listings", h("p", "quiet", t("waiting.looking")));
  const daily = h("div", "daily-tile");
  /** Redraws only on a change, since replacing the button would lose a press that is under way. @param {DayReply | null} day */
  const showDaily = (day) => paint(daily, [day?.state ?? "new", day?.streak ?? 0], () => dailyTile(app, day));
  showDaily(null);
  const today = app.client.ask("day", {}, () => !signal.aborted).catch(() => null);
  today.then(showDaily);
  showResumable(app, resumable, today);
  showTables(app, tables, signal);
  every(5000, signal, () => app.client.online && !document.hidden && showTables(app, tables, signal));

  return h(
    "div",
    "page home",
    h(
      "nav",
      "home-tools",
      h("a", { class: "button", href: "#rules" }, icon("book"), t("rules.title")),
      languageSelect(app),
      iconButton("sliders", t("settings.title"), () => settingsDialog(app)),
    ),
    h("header", "hero", h("div", "fan", fan), h("h1", { lang: "en" }, t("app.name")), h("p", "", t("home.tagline"))),
    h(
      "div",
      "ways-in",
      resumable,
      playNow(app),
      daily,
      h("div", "tiles", tiles(app)),
      h(
        "div",
        "tiles",
        h("a", { class: "button", href: "#boards" }, icon("cup"), t("boards.title")),
        h("a", { class: "button", href: "#profile" }, icon("person"), t("profile.title")),
      ),
      h("div", "panel", nameField(app), codeForm(app)),
    ),
    h("section", "open-tables", h("h2", "", t("home.tables")), tables),
  );
}

/** @param {import("../art/icons.js").Icon} name @param {string} title @param {string} detail */
const caption = (name, title, detail) => [icon(name), h("span", "", h("b", "", title), h("small", "", detail))];

/** @param {App} app */
function playNow(app) {
  const levels = new Set(app.prefs.get("settings").bots.slice(1));
  const target = t("tag.target", { target: app.prefs.get("options").target });
  const detail = inRow([t("home.withBot"), target, ...[...levels].map((level) => t(`level.${level}`))]);
  return h(
    "div",
    "play-now",
    primary(caption("play", t("home.playNow"), detail), () => playSolo(app)),
    iconButton("sliders", t("plan.title.solo"), () => soloDialog(app), { class: "button primary" }),
  );
}

/** @param {App} app @param {DayReply | null} day Null until the hub has told. */
function dailyTile(app, day) {
  const { state = "new", streak = 0, rank = null, players = 0, margin = null } = day ?? {};
  const place = rank !== null && `${t("daily.rank")} ${t("daily.rankOf", { rank, count: players })}`;
  const news =
    state === "finished"
      ? inRow([signed(margin ?? 0), place])
      : t(state === "playing" ? "daily.underWay" : "daily.pitch");
  const detail = inRow([news, streak > 0 && `${t("daily.streak")} ${num(streak)}`]);
  const label = t(state === "finished" ? "daily.result" : state === "playing" ? "home.continue" : "daily.play");
  const press = () => (state === "finished" ? app.go("daily") : app.enter("daily", {}));
  const action = button(label, press, { "data-key": "enter", "aria-label": inRow([label, t("daily.title")]) });
  return [h("a", { href: "#daily", "data-key": "daily" }, caption("sun", t("daily.title"), detail)), action];
}

/** @param {App} app */
const tiles = (app) => [
  button(caption("friends", t("home.friends"), t("home.friendsHelp")), () => friendsDialog(app), { class: "tile" }),
  // Always the default options, or the few who wait would be split among queues.
  button(caption("bolt", t("home.quick"), t("home.quickHelp")), () => app.enter("quick", {}), { class: "tile" }),
];

/** @param {App} app */
function codeForm(app) {
  const input = h("input", {
    type: "text",
    dir: "ltr",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    placeholder: "K7MQ2X",
    id: "code",
  });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    // A Persian keyboard types its own digits.
    const room = input.value
      .replace(/[۰-۹]/g, (digit) => String(digit.charCodeAt(0) - 0x6f0))
      .replace("#watch=", "#room=");
    const reply = await app.send("peek", { room });
    if (reply) app.go(`room=${reply.listing.room}`);
  };
  const label = h("label", { for: "code" }, t("invite.code"));
  return h(
    "form",
    { class: "field", onsubmit },
    label,
    h("span", "joined", input, h("button", "button", t("home.join"))),
  );
}

/** @param {Listing} listing @param {import("../core/dom.js").Child[]} actions */
export function listingRow({ seats, options, phase, totals }, ...actions) {
  const people = seats.filter((seat) => seat.player).map(seatName);
  const faces = seats.map((seat) => avatar(seat, seats));
  const progress = phase === "waiting" ? t("home.waiting") : `${num(totals[0])} – ${num(totals[1])}`;
  const detail = inRow([progress, ...optionLabels(options)]);
  return h(
    "div",
    "listing",
    h("span", "faces", faces),
    h("span", "about", h("b", "", inRow(people.map(isolate))), h("small", "", detail)),
    h("span", "row", ...actions),
  );
}

/** @param {App} app @param {HTMLElement} region @param {Promise<DayReply | null>} today */
async function showResumable(app, region, today) {
  const me = await app.attempt(app.client.greet());
  for (const room of me?.rooms.slice(0, 4) ?? []) {
    if (room === (await today)?.room) continue;
    const reply = await app.client.ask("peek", { room }).catch(() => null);
    if (!reply || reply.listing.phase === "over") continue;
    region.append(
      listingRow(
        reply.listing,
        primary(t("home.continue"), () => app.go(`room=${room}`)),
      ),
    );
    if (region.childElementCount === 2) return;
  }
}

/** @param {App} app @param {HTMLElement} region @param {AbortSignal} signal */
async function showTables(app, region, signal) {
  const reply = await app.client.ask("list", {}, () => !signal.aborted).catch(() => null);
  if (!reply) return;
  const { rooms } = reply;
  /** @param {string} address @param {string} label */
  const link = (address, label) => h("a", { class: "button", href: `#${address}`, "data-key": address }, label);
  /** @param {Listing} table */
  const row = (table) =>
    listingRow(
      table,
      table.free > 0 && link(`room=${table.room}`, t("home.join")),
      table.watchable && link(`watch=${table.room}`, t("home.watch")),
    );
  paint(region, rooms, () => (rooms.length ? rooms.map(row) : h("p", "quiet", t("home.noTables"))));
}

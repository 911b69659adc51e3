/** @import { App } from "../core/app.js" */
/** @import { SeatFacts, Snapshot } from "../net/types.js" */

import { avatar } from "../art/avatar.js";
import { button, iconButton, pageHeader, primary, select } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { levelChoices, nameAt, optionLabels, seatName } from "../core/wording.js";
import { invitation } from "../dialogs/invite.js";
import { changeDialog } from "../dialogs/new_game.js";
import { nameField, settingsDialog } from "../dialogs/settings.js";
import { allows } from "../net/allows.js";

/** @param {App} app @param {AbortSignal} signal @param {Snapshot} first */
export function waitingScreen(app, signal, first) {
  const { client } = app;
  const quick = allows(first, "quick");
  const [teams, terms, start] = [h("div", "teams"), h("div", "terms"), h("div", "start")];
  let seats = first.seats;

  const draw = () => {
    const state = client.state;
    if (!state) return;
    const hosting = state.host === client.me?.player;
    for (const seat of state.seats) {
      if (seat.player && !seats.some(({ player }) => player === seat.player))
        app.announce(t("say.sat", { name: nameAt(state, seat.seat) }));
    }
    seats = state.seats;
    paint(teams, [state.seats, state.host, state.seat, state.settings.bots], () =>
      [0, 1].map((team) => teamPanel(app, state, team)),
    );
    paint(terms, [state.options, state.settings, state.spectators, hosting], () => [
      h(
        "ul",
        "tags",
        termLabels(state).map((label) => h("li", "", label)),
      ),
      hosting &&
        allows(state, "configure") &&
        button(t("waiting.change"), () => changeDialog(app, client.state ?? state)),
    ]);
    const seconds = state.starts_at && Math.max(0, Math.ceil((state.starts_at - client.now()) / 1000));
    const free = state.seats.some((seat) => !seat.player);
    paint(start, [seconds, hosting, free], () => {
      if (seconds !== null) return h("p", "", t("waiting.countdown", { seconds }));
      if (!hosting) return h("p", "pulse", t("waiting.forHost"));
      return primary(t(free ? "waiting.startWithBots" : "waiting.start"), () => app.send("start"));
    });
  };
  client.listen({ snapshot: draw, events: draw }, signal);
  if (quick) every(250, signal, draw);
  draw();

  return h(
    "div",
    `page waiting${quick ? " quick" : ""}${first.host === client.me?.player ? "" : " guest"}`,
    pageHeader(
      app,
      t(quick ? "home.quick" : "waiting.title"),
      iconButton("sliders", t("settings.title"), () => settingsDialog(app)),
    ),
    !quick &&
      allows(first, "invite") &&
      h("section", "paper invitation", h("h2", "", t("invite.title")), invitation(app, first.room)),
    h("div", "seating", teams, h("div", "panel", nameField(app), terms)),
    start,
  );
}

/** @param {Snapshot} state */
function termLabels({ options, settings, spectators }) {
  const labels = optionLabels(options);
  if (settings.visibility === "public") labels.push(t("plan.public"));
  if (settings.clock) labels.push(t("tag.clock", { seconds: settings.clock }));
  if (settings.coach) labels.push(t("tag.coach"));
  if (!settings.spectators) labels.push(t("tag.noSpectators"));
  if (spectators) labels.push(t("tag.watching", { count: spectators }));
  return labels;
}

/** @param {App} app @param {Snapshot} state @param {number} team */
function teamPanel(app, state, team) {
  const places = [team, team + 2].map((seat) => place(app, state, state.seats[seat]));
  return h("section", `panel team team-${team}`, h("h2", "", t("waiting.team", { number: team + 1 })), places);
}

/** @param {App} app @param {Snapshot} state @param {SeatFacts} seat */
function place(app, state, seat) {
  const hosting = state.host === app.client.me?.player;
  const mine = seat.seat === state.seat;
  const { room, settings } = state;
  const { player } = seat;
  if (!player) {
    /** @param {string} level */
    const setLevel = (level) =>
      app.send("configure", { settings: { bots: settings.bots.map((old, i) => (i === seat.seat ? level : old)) } });
    /** @type {[string, string][]} */
    const levels = levelChoices().map(([level, text]) => [level, t("seat.bot", { level: text })]);
    const sit = () => app.send("join", { room, seat: seat.seat });
    return h(
      "div",
      { class: "place", "data-seat": seat.seat },
      avatar(seat, state.seats),
      allows(state, "quick")
        ? h("small", "pulse", t("waiting.looking"))
        : button(t("waiting.sit"), sit, { "data-key": `seat${seat.seat}` }),
      hosting &&
        allows(state, "configure") &&
        select(t("waiting.botLevel", { number: seat.seat + 1 }), levels, settings.bots[seat.seat], setLevel),
    );
  }
  const notes = [mine && t("seat.you"), player === state.host && t("seat.host"), !seat.online && t("seat.offline")];
  const remove = () => app.send("remove", { player });
  return h(
    "div",
    { class: `place${mine ? " mine" : ""}`, "data-seat": seat.seat, "data-key": `seat${seat.seat}`, tabindex: -1 },
    avatar(seat, state.seats),
    h("b", { dir: "auto" }, seatName(seat)),
    h("small", "", inRow(notes)),
    hosting &&
      !mine &&
      button(t("waiting.remove"), remove, {
        class: "button plain",
        "aria-label": `${t("waiting.remove")}: ${seatName(seat)}`,
      }),
    hosting && mine && button(t("waiting.stand"), () => app.send("watch", { room }), { class: "button plain" }),
  );
}

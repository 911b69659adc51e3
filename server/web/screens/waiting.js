/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */

import { iconButton, pageHeader, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { sameOptions } from "../core/games.js";
import { inRow, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { nameOf, optionLabels, sentenceAbout } from "../core/wording.js";
import { invitation } from "../dialogs/invite.js";
import { nameField, settingsDialog } from "../dialogs/settings.js";
import { allows } from "../net/allows.js";
import { Patience } from "../seating/patience.js";
import { isFree } from "../seating/places.js";
import { Seating } from "../seating/seating.js";

/** @param {App} app @param {AbortSignal} signal @param {Snapshot} first */
export function waitingScreen(app, signal, first) {
  const { client } = app;
  const quick = allows(first, "quick");
  const seating = new Seating(app);
  const start = h("div", "starter");
  const places = h("div", "seating", seating.seats, h("div", "panel", nameField(app), seating.terms));
  const foot = h("div", "start", start);
  const patience = new Patience(app);
  let { seats, options } = first;

  const draw = () => {
    const state = client.state;
    if (!state) return;
    const hosting = state.host === client.me?.player;
    for (const seat of state.seats) {
      if (seat.player && !seats.some(({ player }) => player === seat.player))
        app.announce(
          seat.program ? t("say.sat", { name: nameOf(state, seat) }) : sentenceAbout("say.sat", state, seat.seat),
        );
    }
    if (!hosting && !sameOptions(options, state.options))
      app.toast(t("waiting.gameChanged", { game: inRow(optionLabels(state.options)) }));
    ({ seats, options } = state);
    seating.draw(state);
    // The foot stays in view, so it has only what wants an answer, or warns that the game will count,
    // or that a program keeps it from counting.
    const asks =
      seating.next.querySelector("button") || state.next_game?.ranked || state.next_game?.reason === "program";
    if (asks && seating.next.parentNode !== foot) foot.prepend(seating.next);
    if (!asks && seating.next.parentNode !== places) places.append(seating.next);
    const seconds = state.starts_at && Math.max(0, Math.ceil((state.starts_at - client.now()) / 1000));
    const free = state.seats.some(isFree);
    if (seconds !== null) patience.draw(state, seconds);
    paint(start, [seconds === null, hosting, free, state.terms], () => {
      if (seconds !== null) return patience.node;
      if (!hosting) return h("p", "pulse", t(quick ? "waiting.looking" : "waiting.forHost"));
      const begin = () => app.send("start", { terms: state.terms });
      return primary(t(free ? "waiting.startWithBots" : "waiting.start"), begin, { "data-key": "start" });
    });
  };
  client.listen({ snapshot: draw, events: draw }, signal);
  if (quick) every(250, signal, draw);
  draw();

  return h(
    "div",
    `page waiting${quick ? " quick" : ""}${first.host === client.me?.player ? "" : " guest"}`,
    pageHeader(app, t(quick ? "home.quick" : "waiting.title"), [
      app.chat.button(),
      iconButton("sliders", t("settings.title"), () => settingsDialog(app)),
    ]),
    !quick &&
      allows(first, "invite") &&
      h("section", "paper invitation", h("h2", "", t("invite.title")), invitation(app, first.room, signal)),
    places,
    foot,
  );
}

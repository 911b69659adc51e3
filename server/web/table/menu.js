/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */

import { icon } from "../art/icons.js";
import { button, toggle } from "../core/controls.js";
import { h } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { nameAt, optionLabels } from "../core/wording.js";
import { inviteDialog } from "../dialogs/invite.js";
import { soloDialog } from "../dialogs/new_game.js";
import { settingsDialog } from "../dialogs/settings.js";
import { rulesDialog } from "../guide/guide.js";
import { allows } from "../net/allows.js";
import { rankingNote } from "../seating/ranked.js";
import { queueText } from "../seating/requests.js";
import { signalsLabel } from "../seating/terms.js";
import { askToConcede, mayConcede } from "./conceding.js";
import { leaveTable } from "./leaving.js";
import { asPlayed } from "./played.js";

/** @param {App} app @param {import("./dialogs.js").TableDialogs} dialogs */
export function tableMenu(app, dialogs) {
  const node = dialogs.open(
    t("menu.title"),
    (now) => [
      now.phase,
      now.seats,
      now.paused,
      now.settings,
      now.host,
      now.conceding,
      now.queue,
      now.ranked,
      mayConcede(now),
    ],
    (state) => menuContent(app, state, dialogs, () => node.close()),
  );
}

/** @param {App} app @param {Snapshot} state @param {import("./dialogs.js").TableDialogs} dialogs @param {() => void} close */
function menuContent(app, state, dialogs, close) {
  /** @param {import("../art/icons.js").Icon} sign @param {string} label @param {() => unknown} act */
  const item = (sign, label, act) =>
    button(
      [icon(sign), label],
      () => {
        close();
        act();
      },
      { "data-key": label },
    );
  const { seat, settings, paused, room, fixture } = state;
  const playing = seat !== null && state.phase === "playing";
  const withOthers = playing && !state.solo;
  const standIns = withOthers && allows(state, "stand_in");
  const others = state.seats.filter((other) => standIns && other.player && other.seat !== seat);
  // A stand-in that a player asked for is theirs to end.
  const stoodIn = others.filter((other) => other.stand_in && !other.chosen);
  const offline = others.filter((other) => !other.stand_in && !other.online);
  /** @param {number} seat */
  const waitFor = (seat) =>
    settings.clock ? app.send("pause", { paused: true, until_back: seat }) : app.send("stand_in", { seat, on: false });
  const played = asPlayed(state, app.client.me?.player);
  const hosting = state.host === app.client.me?.player && allows(state, "configure");

  const items = [
    item("sheet", t("score.sheet"), () => dialogs.sheet()),
    fixture && item("cup", t("fixture.standings"), () => app.go(`contest=${fixture.contest}`)),
    item("book", t("rules.title"), () => rulesDialog(state.options)),
    item("sliders", t("menu.settings"), () => settingsDialog(app)),
    allows(state, "invite") && !fixture && item("friends", t("invite.title"), () => inviteDialog(app, room)),
    withOthers &&
      allows(state, "pause") &&
      settings.clock > 0 &&
      item("pause", t(paused ? "notice.resume" : "menu.pause"), () => app.send("pause", { paused: !paused })),
    standIns && !state.seats[seat].stand_in && item("bolt", t("menu.stepAway"), () => app.send("stand_in", { seat })),
    ...offline.map(({ seat }) =>
      item("bolt", t("menu.botFor", { name: nameAt(state, seat) }), () => app.send("stand_in", { seat })),
    ),
    ...stoodIn.map(({ seat }) => item("last", t("menu.waitFor", { name: nameAt(state, seat) }), () => waitFor(seat))),
    seat === null &&
      state.phase === "playing" &&
      allows(state, "knock") &&
      item("plus", t("menu.askSeat"), () => {
        app.client.leave();
        app.go(`room=${room}`);
      }),
    state.solo &&
      seat !== null &&
      allows(state, "rematch") &&
      item("plus", t("plan.title.solo"), () => soloDialog(app)),
    mayConcede(state) && item("flag", t("concede.title"), () => askToConcede(app, app.client.state ?? state)),
    item("leave", t("menu.leave"), () => leaveTable(app, state)),
  ];
  const spectators =
    hosting &&
    toggle(t("plan.spectators"), settings.spectators, (on) => app.send("configure", { settings: { spectators: on } }));
  return [
    h("div", "menu", items),
    spectators,
    ...[
      inRow([...optionLabels(played.options), signalsLabel(settings)]),
      rankingNote(played),
      queueText(app, state),
    ].map((text) => text && h("small", "footnote", text)),
  ];
}

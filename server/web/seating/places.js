// The four seats between games, as two teams.
/** @import { App } from "../core/app.js" */
/** @import { SeatFacts, Snapshot } from "../net/types.js" */
/** @import { Bans } from "./host_tools.js" */
import { avatar } from "../art/avatar.js";
import { button, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { levelChoices, nameLabel, nameOf, programNote } from "../core/wording.js";
import { allows } from "../net/allows.js";
import { personOver } from "../people/person_link.js";
import { leaveTable } from "../table/leaving.js";
import { playerDialog } from "./host_tools.js";
import { yetToAgree } from "./ranked.js";

/** Between games, a bot's seat is free too, and so is that of somebody who left. @param {SeatFacts} seat */
export const isFree = (seat) => !seat.player || seat.left;

/** @param {App} app @param {Snapshot} state @param {Bans} bans */
export const teamPanels = (app, state, bans) =>
  [0, 1].map((team) =>
    h(
      "section",
      `panel team team-${team}`,
      h("h2", "", t("waiting.team", { number: team + 1 })),
      [state.seats[team], state.seats[team + 2]].map((seat) =>
        isFree(seat) ? freePlace(app, state, seat.seat) : takenPlace(app, state, seat, bans),
      ),
    ),
  );

/** @param {App} app @param {Snapshot} state @param {number} seat */
function freePlace(app, state, seat) {
  const { room, settings, terms } = state;
  /** @param {string} level */
  const setLevel = (level) =>
    app.send("configure", { settings: { bots: settings.bots.map((old, i) => (i === seat ? level : old)) } });
  /** @type {[string, string][]} */
  const levels = levelChoices().map(([level, text]) => [level, t("seat.bot", { level: text })]);
  const looking = allows(state, "quick") && state.phase === "waiting" && state.seat !== null;
  return h(
    "div",
    { class: "place", "data-seat": seat },
    h("span", "avatar empty"),
    looking
      ? h("small", "pulse", t("waiting.looking"))
      : button(t("waiting.sit"), () => app.send("join", { room, seat, terms }), { "data-key": `seat${seat}` }),
    state.host === app.client.me?.player &&
      allows(state, "configure") &&
      select(t("waiting.botLevel", { number: seat + 1 }), levels, settings.bots[seat], setLevel),
  );
}

/** @param {App} app @param {Snapshot} state @param {SeatFacts} seat @param {Bans} bans */
function takenPlace(app, state, seat, bans) {
  const mine = seat.seat === state.seat;
  const you = t("seat.you");
  const notes = inRow([
    mine && nameOf(state, seat) !== you && you,
    programNote(seat),
    seat.player === state.host && t("seat.host"),
    !seat.online && t("seat.offline"),
    yetToAgree(state).includes(seat.seat) && t("waiting.notAgreed"),
  ]);
  return h(
    "div",
    { class: `place${mine ? " mine" : ""}`, "data-seat": seat.seat, "data-key": `seat${seat.seat}`, tabindex: -1 },
    avatar(seat),
    seat.player && personOver(seat.player, nameOf(state, seat)),
    h("b", { "data-person": seat.player }, nameLabel(state, seat)),
    h("small", "", notes),
    mine ? standButton(app, state) : otherPlayerButton(app, state, seat, bans),
  );
}

/** Where nobody may watch, standing up is leaving. @param {App} app @param {Snapshot} state */
function standButton(app, state) {
  const plain = { class: "button plain" };
  return state.settings.spectators || state.host === app.client.me?.player
    ? button(t("waiting.stand"), () => app.send("watch", { room: state.room }), plain)
    : button(t("menu.leave"), () => leaveTable(app, state), plain);
}

/** @param {App} app @param {Snapshot} state @param {SeatFacts} seat @param {Bans} bans */
function otherPlayerButton(app, state, seat, bans) {
  /** @param {string} label @param {() => unknown} press */
  const named = (label, press) =>
    button(label, press, {
      class: "button plain",
      "aria-label": `${label}: ${nameOf(state, seat)}`,
      "data-key": `player${seat.player}`,
    });
  if (state.host === app.client.me?.player)
    return named(t("host.manage"), () => playerDialog(app, state, seat.seat, bans));
  const { player, online } = seat;
  return state.seat !== null && online && named(t("swap.ask"), () => app.send("swap", { player }));
}

// Inviting a friend: to this table, to a new one, or to be partners in quick play.
/** @import { App } from "../core/app.js" */
/** @import { Person } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { chosenOptions } from "../choosing/chosen.js";
import { button, dialog, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { mainGame, withoutDefaults } from "../core/games.js";
import { inRow, isolate, t } from "../core/i18n.js";
import { PRESETS } from "../core/rules.js";
import { personName } from "../core/wording.js";
import { openTableForFriends } from "../dialogs/new_game.js";
import { allows } from "../net/allows.js";

/** @param {App} app @param {Person} friend @param {string} [room] The reader's, if they are in one. */
export function inviteButtons(app, friend, room) {
  const { player } = friend;
  const { state } = app.client;
  /** @param {string} label @param {string} key */
  const named = (label, key) => ({ "aria-label": inRow([label, personName(friend.name)]), "data-key": key + player });
  if (!room) {
    const inviteToNew = async () => {
      await openTableForFriends(app);
      if (app.client.state) app.send("invite", { player });
    };
    return [
      primary(t("people.invite"), inviteToNew, named(t("people.invite"), "invite")),
      // Quick play keeps people and programs apart.
      friend.program === app.client.me?.program &&
        button(
          [icon("bolt"), t("people.partner")],
          () => askToPartner(app, friend),
          named(t("people.partner"), "quick"),
        ),
    ];
  }
  if (!state || !allows(state, "invite") || state.seats.some((seat) => seat.player === player && !seat.left)) return [];
  const invited = app.circle.state.inviting.some((sent) => sent.player === player && sent.room === room);
  const label = t(invited ? "people.invited" : "people.invite");
  const press = () => app.send("invite", { player, on: !invited });
  return [(invited ? button : primary)(label, press, { ...named(label, "invite"), "aria-pressed": invited })];
}

/** Waits for the friend's yes, which comes as an invitation to the seat beside theirs. @param {App} app @param {Person} friend */
async function askToPartner(app, friend) {
  const { player } = friend;
  const { circle } = app;
  const game = mainGame(chosenOptions(app.prefs));
  if (!(await app.send("invite", { player, quick: withoutDefaults(PRESETS[game]) }))) return;
  const name = isolate(personName(friend.name));
  const status = h("p", { role: "status" });
  const node = dialog(
    inRow([t("home.quick"), t(`game.name.${game}`)]),
    h("div", "partner-wait", avatar(friend), status),
    h(
      "div",
      "actions",
      button(t("app.cancel"), () => node.close()),
    ),
  );
  const waiting = new AbortController();
  let delivered = false;
  const look = () => {
    const answer = circle.state.invitations.find((each) => each.player === player && each.room && each.quick);
    if (answer?.room) {
      waiting.abort();
      app.send("dismiss", { player }).then(() => app.enter("join", { room: answer.room ?? "", returning: true }));
      return;
    }
    const held = circle.state.inviting.some((sent) => sent.player === player && !sent.room);
    const declined = delivered && !held;
    delivered ||= held;
    status.classList.toggle("pulse", !declined);
    paint(status, declined, () => t(declined ? "people.declined" : "people.waitingFor", { name }));
  };
  circle.listen(look, waiting.signal);
  node.addEventListener("close", () => {
    if (!waiting.signal.aborted) app.client.ask("invite", { player, on: false }, () => true).catch(() => {});
    waiting.abort();
  });
  look();
}

// Calls the reader, on any screen, when a friend invites them or somebody asks to be one.
/** @import { App } from "../core/app.js" */
/** @import { InvitationFacts, Listing, Person } from "../net/types.js" */
import { iconButton, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { withoutDefaults } from "../core/games.js";
import { inRow, isolate, t } from "../core/i18n.js";
import { route } from "../core/router.js";
import { loneName, optionLabels } from "../core/wording.js";
import { askToLeave, isPlayingWithOthers } from "../table/leaving.js";

/** @param {Person} person */
const called = (person) => ({ name: isolate(loneName(person)) });

/** @param {InvitationFacts} invitation */
const invitationText = (invitation) =>
  t(
    invitation.quick ? (invitation.room ? "people.seatKept" : "people.asksPartner") : "people.invites",
    called(invitation),
  );

/** @param {App} app */
export function showCalls(app) {
  const { circle, client, alerts } = app;
  const banner = h("div", { id: "invitations", class: "callout", role: "status" });
  /** The table of the invitation that is shown, as seen from its door. @type {Listing | null} */
  let table = null;
  let shown = "";
  let expiry = 0;
  /** Once the reader has declined a request, the rest wait in the profile, so that nobody can pester them. */
  let pestered = false;
  /** Those at the table whose request has been mentioned. @type {Set<string>} */
  const mentioned = new Set();

  /** In a game, a tablemate's request gets a passing line, once. Their card has the answer. */
  function mentionTablemates() {
    for (const asker of circle.state.asking) {
      if (mentioned.has(asker.player) || !client.state?.seats.some(({ player }) => player === asker.player)) continue;
      mentioned.add(asker.player);
      app.toast(t("people.asks", called(asker)));
    }
  }

  /** @param {InvitationFacts | undefined} invitation */
  async function announce(invitation) {
    const key = JSON.stringify(invitation ?? null);
    if (key === shown) return;
    [shown, table] = [key, null];
    clearTimeout(expiry);
    if (!invitation) return alerts.withdraw("invitation");
    expiry = setTimeout(draw, invitation.expires - client.now() + 100);
    app.chime.ring();
    alerts.tell({ tag: "invitation", title: invitationText(invitation), body: t("app.name") });
    const { room } = invitation;
    const reply = room && (await client.ask("peek", { room }, () => key === shown).catch(() => null));
    if (!reply || key !== shown) return;
    table = reply.listing;
    draw();
  }

  function draw() {
    const { state } = client;
    const open = circle.state.invitations.filter(({ expires }) => expires > client.now());
    const invitation = open.filter(({ room }) => !room || room !== state?.room).at(-1);
    // Anybody can ask to be a friend, so that waits until the game is over. The profile lists it too.
    const busy = state?.phase === "playing" || ["profile", "projector"].includes(route().name);
    const asker = invitation || busy || pestered ? undefined : circle.state.asking.at(-1);
    announce(invitation);
    if (state?.phase === "playing" && !pestered) mentionTablemates();
    paint(banner, [invitation, table, asker, document.documentElement.lang], () => {
      if (invitation) return invitationCall(app, invitation, table);
      return asker && friendCall(app, asker);
    });
  }

  /** An invitation to the room that the reader has come to by any way is done with. */
  function arrived() {
    for (const { player, room } of circle.state.invitations)
      if (room && room === client.state?.room) client.ask("dismiss", { player }, () => true).catch(() => {});
    draw();
  }

  /** @param {string} type @param {{on?: boolean}} fields */
  const asked = (type, { on }) => {
    pestered ||= type === "befriend" && on === false;
  };
  circle.listen(arrived);
  client.listen({ snapshot: arrived, events: draw, asked });
  document.addEventListener("screenchange", draw);
  document.body.append(banner);
  arrived();
}

/** @param {App} app @param {InvitationFacts} invitation @param {Listing | null} table */
function invitationCall(app, invitation, table) {
  const options = invitation.quick ?? table?.options;
  return h(
    "div",
    "paper",
    h("p", "", invitationText(invitation), options && h("small", "", inRow(optionLabels(options)))),
    primary(t("home.join"), () => accept(app, invitation, table)),
    iconButton("close", t("people.decline"), () => app.send("dismiss", { player: invitation.player })),
  );
}

/** @param {App} app @param {InvitationFacts} invitation @param {Listing | null} table */
async function accept(app, invitation, table) {
  const { client } = app;
  const { player, room, quick } = invitation;
  const now = room && !quick ? await app.send("peek", { room }) : null;
  if (now && !now.listing.seats.some((seat) => seat.player && !seat.left)) {
    app.toast(t("people.hasLeft", called(invitation)));
    return app.send("dismiss", { player });
  }
  if (client.state && isPlayingWithOthers(client.state) && !(await askToLeave(client.state))) return;
  if (!room) return app.enter("quick", { options: withoutDefaults(quick ?? {}), partner: player });
  if (quick) return app.enter("join", { room, returning: true });
  // Sitting down is a yes to the terms that were shown, and to no others.
  if (now?.listing.free) return app.enter("join", { room, terms: table?.terms ?? -1 });
  if (now && client.inside) client.leave();
  if (now) app.go(`room=${room}`);
  app.send("dismiss", { player });
}

/** @param {App} app @param {Person} asker */
function friendCall(app, asker) {
  const { player } = asker;
  return h(
    "div",
    "paper",
    h("p", "", t("people.asks", called(asker))),
    primary(t("people.accept"), () => app.send("befriend", { player })),
    iconButton("close", t("people.decline"), () => app.send("befriend", { player, on: false })),
  );
}

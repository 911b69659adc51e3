// A player's card: their public figures, and what the reader can do about them.
/** @import { App } from "../core/app.js" */
/** @import { FiguresReply } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { askOrShowRefusal, loading } from "../community/loading.js";
import { button, confirm, dialog, field, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { isolate, num, t } from "../core/i18n.js";
import { loneName, personName } from "../core/wording.js";
import { facePicker } from "./face_picker.js";
import { inviteButtons } from "./inviting.js";

/** @param {App} app @param {string} player */
export async function playerCard(app, player) {
  const body = h("div", "player-card", loading());
  const node = dialog(t("people.player"), body);
  const open = new AbortController();
  node.addEventListener("close", () => open.abort());
  const figures = await askOrShowRefusal(app, open.signal, body, "figures", { player });
  if (!figures) return;
  const [standing, actions] = [h("small"), h("div", "stack")];
  const draw = () => {
    paint(standing, standingText(app, player), () => standingText(app, player));
    paint(actions, app.circle.state, () => actionsOn(app, figures));
  };
  app.circle.listen(draw, open.signal);
  draw();
  const name = h("h3", "", h("bdi", "", loneName(figures)));
  body.replaceChildren(
    h("header", "", avatar(figures), h("div", "", name, standing)),
    figures.program ? h("p", "", t("people.isProgram")) : "",
    figureList(figures),
    actions,
  );
}

/** @param {FiguresReply} figures */
function figureList({ played, won, ranked_wins, taken, made, capots, best_streak, rating, rating_coinche }) {
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const rows = [
    [t("profile.played"), num(played)],
    [t("profile.won"), num(won)],
    [t("profile.rankedWins"), num(ranked_wins)],
    taken > 0 && [t("profile.made"), percent.format(made / taken)],
    capots > 0 && [t("profile.capots"), num(capots)],
    best_streak > 0 && [t("daily.bestStreak"), num(best_streak)],
    rating !== null && [t("profile.beloteRating"), num(rating)],
    rating_coinche !== null && [t("profile.coincheRating"), num(rating_coinche)],
  ];
  return h(
    "dl",
    "",
    rows.map((row) => row && h("div", "", h("dt", "", row[0]), h("dd", "", row[1]))),
  );
}

/** @param {App} app @param {string} player */
function standingText({ circle }, player) {
  const friend = circle.state.friends.find((each) => each.player === player);
  if (friend) return t(friend.online ? "people.friendOnline" : "people.friendOffline");
  if (circle.has("blocked", player)) return t("people.isBlocked");
  if (circle.has("asking", player)) return t("people.asksYou");
  return circle.has("asked", player) ? t("people.asked") : "";
}

/** @param {App} app @param {FiguresReply} person */
function actionsOn(app, person) {
  const { circle } = app;
  const { player } = person;
  if (player === app.client.me?.player) return button(t("face.title"), () => facePicker(app));
  const name = isolate(personName(person.name));
  /** @param {"befriend" | "mute" | "block"} type @param {boolean} on */
  const change = (type, on) => () => app.send(type, { player, on });
  const [muted, blocked] = [circle.has("muted", player), circle.has("blocked", player)];
  const block = () =>
    confirm(t("people.block"), t("people.blockHelp", { name }), t("people.block"), change("block", true));
  const guards = h(
    "div",
    "guards",
    !blocked && button(t(muted ? "people.unmute" : "people.mute"), change("mute", !muted), { "data-key": "mute" }),
    button(t(blocked ? "people.unblock" : "people.block"), blocked ? change("block", false) : block, {
      "data-key": "block",
    }),
    button(t("people.report"), () => reportDialog(app, player, name)),
  );
  if (blocked) return guards;
  const [first, plain] = [{ "data-key": "friend" }, { class: "button plain", "data-key": "friend" }];
  const friend = circle.state.friends.find((each) => each.player === player);
  if (friend) {
    const part = () =>
      confirm(
        t("people.unfriend"),
        t("people.unfriendHelp", { name }),
        t("people.unfriend"),
        change("befriend", false),
      );
    const invitations = friend.online && h("div", "guards", inviteButtons(app, friend, app.client.state?.room));
    return [invitations, guards, button(t("people.unfriend"), part, plain)];
  }
  if (circle.has("asked", player)) return [button(t("people.withdraw"), change("befriend", false), first), guards];
  const label = t(circle.has("asking", player) ? "people.accept" : "people.add");
  return [primary(label, change("befriend", true), first), guards];
}

/** @param {App} app @param {string} player @param {string} name */
function reportDialog(app, player, name) {
  const reason = h("input", { type: "text", dir: "auto", maxlength: 280, placeholder: t("settings.optional") });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!(await app.send("report", { player, reason: reason.value, contest: app.chat.contest }))) return;
    form.replaceChildren(
      h("p", { role: "status" }, t("people.reported")),
      h(
        "div",
        "actions",
        primary(t("app.ok"), () => node.close()),
      ),
    );
    form.querySelector("button")?.focus();
  };
  const form = h(
    "form",
    { onsubmit },
    h("p", "", t("people.reportHelp", { name })),
    field(t("people.reason"), reason),
    h("div", "actions", h("button", "button primary", t("people.report"))),
  );
  const node = dialog(t("people.report"), form);
}

// One player, and all that the operator can do about them.
/** @import { Person, PlayerFile } from "../net/types.js" */
/** @import { Act, Operator } from "./operator.js" */
import { button, confirm, dialog, field, select, toggle } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, isolate, t } from "../core/i18n.js";
import { loneName, personName } from "../core/wording.js";
import { rowList } from "./parts.js";
import { banText, durations, timeText, untilText } from "./words.js";

/** A name that opens its player's file. @param {Operator} operator @param {Person} person */
export const nameButton = (operator, person) =>
  button(h("bdi", "", loneName(person)), () => fileDialog(operator, person), {
    class: "button plain name",
    "data-key": person.player,
  });

/** @param {Operator} operator @param {Person} person */
function fileDialog(operator, person) {
  const terms = { seconds: /** @type {number | null} */ (86400), address: false };
  const body = h("div", "", h("p", "pulse", t("app.loading")));
  const open = new AbortController();
  dialog(loneName(person), body).addEventListener("close", () => open.abort());
  operator.keepFresh(async () => {
    const reply = await operator.ask("admin_find", { text: person.player });
    const file = reply?.players[0];
    if (reply)
      paint(body, file ?? null, () => (file ? content(operator, file, terms) : h("p", "", t("error.unknown_player"))));
  }, open.signal);
}

/** @param {Operator} operator @param {PlayerFile} file @param {{seconds: number | null, address: boolean}} terms */
function content(operator, file, terms) {
  const { player, mute, ban, hidden_name } = file;
  const name = isolate(personName(file.name));
  /** @param {string} label @param {string} key @param {() => Act} act @param {string} [warning] Asks first. */
  const doing = (label, key, act, warning) => {
    const go = () => operator.act(act());
    return button(label, warning ? () => confirm(label, warning, label, go) : go, { "data-key": key });
  };
  const ownName = hidden_name ?? file.name;
  const standing = [
    t("people.games", { count: file.played }),
    hidden_name !== null && t("console.hiddenName", { name: isolate(hidden_name) }),
    mute && inRow([t("console.muted"), untilText(mute.until)]),
    ban && banText(ban),
  ];
  const results = file.results.map(({ game, day, ended, won, struck }) => ({
    about: inRow([t(won ? "result.won" : "result.lost"), day !== null && t("daily.title")]),
    note: timeText(ended),
    actions: struck
      ? h("small", "", t("console.struck"))
      : doing(
          t("console.strike"),
          `${game}${day}`,
          () => ({ act: "strike", ...(day ? { player, day } : { game }) }),
          t("console.strikeHelp"),
        ),
  }));
  return [
    h("code", { dir: "ltr" }, player),
    ...standing.map((line) => line && h("p", "", line)),
    field(
      t("console.for"),
      select(t("console.for"), durations(), terms.seconds, (seconds) => Object.assign(terms, { seconds })),
    ),
    !ban &&
      toggle(
        t("console.byAddress"),
        terms.address,
        (address) => Object.assign(terms, { address }),
        t("console.byAddressHelp"),
      ),
    h(
      "div",
      "guards",
      mute
        ? doing(t("console.unmute"), "mute", () => ({ act: "unmute", player }))
        : doing(t("console.mute"), "mute", () => ({ act: "mute", player, seconds: terms.seconds })),
      ban
        ? doing(t("console.unban"), "ban", () => ({ act: "unban", player }))
        : doing(t("console.ban"), "ban", () => ({ act: "ban", player, ...terms }), t("console.banHelp", { name })),
      doing(t("console.remove"), "remove", () => ({ act: "remove", player }), t("console.removeHelp", { name })),
      doing(t(hidden_name === null ? "console.hideName" : "console.showName"), "name", () => ({
        act: "name",
        player,
        hidden: hidden_name === null,
      })),
      personName(ownName) === ownName &&
        doing(
          t("console.forbidName"),
          "forbid",
          () => ({ act: "words", add: [ownName] }),
          t("console.forbidNameHelp", { name: isolate(ownName) }),
        ),
    ),
    results.length > 0 && h("h3", "", t("console.results")),
    results.length > 0 && rowList(results),
  ];
}

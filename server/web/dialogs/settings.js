/** @import { App } from "../core/app.js" */
import { avatar } from "../art/avatar.js";
import { button, choice, dialog, field, select, toggle } from "../core/controls.js";
import { focus, h } from "../core/dom.js";
import { LANGUAGES, t } from "../core/i18n.js";
import { deviceSettings } from "../device/settings.js";
import { loadSocial } from "../people/loading.js";
import { cardSettings } from "./card_settings.js";

/** @param {App} app @param {() => unknown} [then] Runs once the screen is in the new language. */
export function languageSelect(app, then) {
  return select(t("settings.language"), Object.entries(LANGUAGES), document.documentElement.lang, async (language) => {
    app.prefs.set("language", language);
    await app.applyPrefs();
    await app.show();
    then?.();
    focus([...document.querySelectorAll(`select[data-key="${t("settings.language")}"]`)].pop());
  });
}

/** The player's name, as the hub has it. @param {App} app */
export function nameField(app) {
  const { client, prefs } = app;
  let shown = prefs.get("name");
  const show = () => {
    input.value = shown = prefs.get("name");
  };
  const rename = async () => {
    const typed = input.value;
    await app.attempt(client.rename(typed));
    if (input.value === typed) show();
  };
  const input = h("input", {
    type: "text",
    dir: "auto",
    // The hub cuts a name to its real limit. This one counts half characters.
    maxlength: 48,
    autocomplete: "nickname",
    value: shown,
    placeholder: t("settings.optional"),
    onchange: rename,
  });
  const gone = new AbortController();
  let wasConnected = false;
  const follow = () => {
    if (wasConnected && !input.isConnected) gone.abort();
    wasConnected = true;
    if (input.value === shown) show();
  };
  client.listen({ profile: follow }, gone.signal);
  return field(t("settings.name"), input);
}

/** @param {App} app */
export function faceField(app) {
  const { me } = app.client;
  const choose = async () => (await loadSocial(app, () => import("../people/face_picker.js")))?.facePicker(app);
  return me && field(t("face.title"), button(avatar(me), choose, { class: "player-link", "data-key": "face" }));
}

/** @param {App} app */
export function settingsDialog(app) {
  const { prefs } = app;
  /** @param {"fourColours" | "oneTap" | "autoPlay" | "sound" | "reactions"} key */
  const flag = (key) =>
    toggle(t(`settings.flag.${key}`), prefs.get(key), (on) => {
      prefs.set(key, on);
      app.applyPrefs();
    });
  const turning = toggle(t("settings.clockwise"), prefs.get("clockwise"), async (on) => {
    prefs.set("clockwise", on);
    // The table seats everybody afresh, and that closes this dialog.
    await app.show();
    settingsDialog(app);
    focus([...document.querySelectorAll("[data-key=clockwise]")].pop());
  });
  turning.querySelector("input")?.setAttribute("data-key", "clockwise");
  /** @type {[number, string][]} */
  const paces = [
    [1.5, t("settings.calm")],
    [1, t("settings.normal")],
    [0.6, t("settings.brisk")],
  ];
  dialog(
    t("settings.title"),
    nameField(app),
    faceField(app),
    field(
      t("settings.language"),
      languageSelect(app, () => settingsDialog(app)),
    ),
    cardSettings(app, flag("fourColours")),
    flag("oneTap"),
    flag("autoPlay"),
    turning,
    flag("sound"),
    flag("reactions"),
    choice(t("settings.pace"), paces, prefs.get("pace"), (pace) => prefs.set("pace", pace)),
    deviceSettings(app),
  );
}

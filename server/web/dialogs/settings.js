/** @import { App } from "../core/app.js" */
import { choice, dialog, field, select, toggle } from "../core/controls.js";
import { focus, h } from "../core/dom.js";
import { LANGUAGES, t } from "../core/i18n.js";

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

/** @param {App} app @param {(name: string) => unknown} [renamed] */
export function nameField(app, renamed) {
  const rename = async () => {
    const name = input.value.trim();
    app.prefs.set("name", name);
    const me = await app.attempt(app.client.greet(name || undefined));
    if (me) renamed?.(me.name);
    const state = app.client.state;
    if (state && state.seat !== null) app.send("join", { room: state.room, resume: state.claim });
  };
  const input = h("input", {
    type: "text",
    dir: "auto",
    maxlength: 24,
    autocomplete: "nickname",
    value: app.prefs.get("name"),
    placeholder: t("settings.optional"),
    onchange: rename,
  });
  return field(t("settings.name"), input);
}

/** @param {App} app */
export function settingsDialog(app) {
  const { prefs } = app;
  /** @param {"fourColours" | "oneTap" | "sound" | "reactions"} key */
  const flag = (key) =>
    toggle(t(`settings.flag.${key}`), prefs.get(key), (on) => {
      prefs.set(key, on);
      app.applyPrefs();
    });
  /** @type {[number, string][]} */
  const paces = [
    [1.5, t("settings.calm")],
    [1, t("settings.normal")],
    [0.6, t("settings.brisk")],
  ];
  dialog(
    t("settings.title"),
    field(
      t("settings.language"),
      languageSelect(app, () => settingsDialog(app)),
    ),
    flag("fourColours"),
    flag("oneTap"),
    flag("sound"),
    flag("reactions"),
    choice(t("settings.pace"), paces, prefs.get("pace"), (pace) => prefs.set("pace", pace)),
  );
}

// The part of the new-game window that chooses the rules: a game or a saved set, its length, and house rules.
/** @import { Options } from "../core/games.js" */
/** @import { Prefs } from "../core/prefs.js" */
import { button, confirm, iconButton } from "../core/controls.js";
import { focus, h, paint } from "../core/dom.js";
import { everyOption, MAIN_GAMES, nearestPreset } from "../core/games.js";
import { inRow, isolate, t } from "../core/i18n.js";
import { PRESETS } from "../core/rules.js";
import { gameName, houseRuleLabels } from "../core/wording.js";
import { houseRuleFields, lengthFields, suggestedTarget } from "./fields.js";
import { gamePicker } from "./game_picker.js";
import { deleteSet, LONGEST_NAME, sameName, savedName, savedSets, saveSet } from "./saved_rules.js";

export class RulesForm {
  #picker = h("div");
  #about = h("p", "about-game");
  #others = h("div", { class: "chips", role: "group", "aria-label": t("plan.otherGames") });
  #length = h("div");
  #differences = h("small");
  #fields = h("div");
  #saving = h("div", "saving");
  #summary = h("summary", "", t("plan.houseRules"), this.#differences);
  #houseRules = h("details", "house-rules", this.#summary, this.#fields, this.#saving);
  node = h("div", "", this.#picker, this.#about, this.#others, this.#length, this.#houseRules);
  #prefs;
  #changed;

  /** @param {Prefs} prefs @param {Options} options @param {() => unknown} changed */
  constructor(prefs, options, changed) {
    this.#prefs = prefs;
    this.#changed = changed;
    this.options = options;
    this.#drawFields();
    this.#draw();
  }

  /** @param {Options} options */
  #startFrom(options) {
    this.options = options;
    this.#drawFields();
    this.#draw();
    this.#changed();
  }

  /** The house rules' own controls are left alone, so that the one under the finger stays there. @param {Partial<Options>} changes */
  #change(changes) {
    this.options = everyOption({ ...this.options, target: suggestedTarget(this.options, changes), ...changes });
    this.#draw();
    this.#changed();
  }

  #drawFields() {
    this.#fields.replaceChildren(...houseRuleFields(this.options, (changes) => this.#change(changes)));
  }

  #draw() {
    const { options } = this;
    const { game, changed } = nearestPreset(options);
    const saved = savedName(this.#prefs, options);
    // Beside a saved set no game is checked, so that its plain form can be chosen.
    const checked = saved === undefined || changed.length === 0 ? game : "";
    paint(this.#picker, checked, () => gamePicker("plan", checked, (name) => this.#startFrom(PRESETS[name])));
    const about = t(`game.about.${game}`);
    this.#about.replaceChildren(...(checked ? [about] : [h("b", "", gameName(options)), t("app.separator"), about]));
    paint(this.#others, [game, saved, savedSets(this.#prefs)], () => this.#otherGames(game, saved));
    paint(this.#length, [options.variant, options.target, options.deals], () =>
      lengthFields(options, (changes) => this.#change(changes)),
    );
    this.#differences.textContent = inRow(houseRuleLabels(options)) || t("plan.noHouseRules");
    paint(this.#saving, [game, saved, changed.length > 0], () =>
      changed.length === 0
        ? h("small", "", t("saved.hint"))
        : [
            saved === undefined
              ? this.#saveForm()
              : h("p", { tabindex: -1 }, t("saved.savedAs", { name: isolate(saved) })),
            button(t("plan.reset"), () => this.#reset(game), { class: "button plain" }),
          ],
    );
  }

  /** @param {string} game */
  #reset(game) {
    this.#startFrom(PRESETS[game]);
    focus(this.#summary);
  }

  /** The lesser presets, then the saved sets. @param {string} game @param {string | undefined} saved */
  #otherGames(game, saved) {
    /** @param {string} name @param {string} key @param {Options} options @param {boolean} chosen */
    const chip = (name, key, options, chosen) =>
      button(h("bdi", "", name), () => this.#startFrom(options), { "aria-pressed": chosen, "data-key": key });
    const presets = Object.keys(PRESETS)
      .filter((name) => !MAIN_GAMES.includes(name))
      .map((name) => chip(t(`game.name.${name}`), name, PRESETS[name], name === game && saved === undefined));
    const sets = savedSets(this.#prefs).map(({ name, options }) =>
      h(
        "span",
        "saved-set",
        chip(name, `set ${name}`, options, name === saved),
        iconButton("close", t("saved.delete", { name: isolate(name) }), () => this.#askToDelete(name), {
          "data-key": `delete ${name}`,
        }),
      ),
    );
    return [h("small", "", t("plan.otherGames")), ...presets, ...sets];
  }

  /** @param {string} name */
  #askToDelete(name) {
    confirm(t("saved.title"), t("saved.deleteWarning", { name: isolate(name) }), t("saved.deleteYes"), () => {
      deleteSet(this.#prefs, name);
      this.#draw();
      focus(this.#others.querySelector("button"));
    });
  }

  #saveForm() {
    const input = h("input", {
      type: "text",
      id: "set-name",
      dir: "auto",
      required: true,
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      placeholder: t("saved.example"),
    });
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const name = input.value.trim().replace(/\s+/g, " ");
      input.value = name;
      if (!input.reportValidity()) return;
      const save = () => {
        saveSet(this.#prefs, { name, options: this.options });
        this.#draw();
        focus(this.#saving.firstElementChild);
      };
      if (!savedSets(this.#prefs).some((set) => sameName(set.name, name))) save();
      else confirm(t("saved.title"), t("saved.replaceWarning", { name: isolate(name) }), t("saved.replace"), save);
    };
    return h(
      "form",
      { onsubmit },
      h("label", { for: "set-name" }, t("saved.name")),
      h("span", "joined", input, h("button", "button", t("saved.save"))),
    );
  }
}

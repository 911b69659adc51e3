// The game that this browser plays next.
/** @import { Options } from "../core/games.js" */
/** @import { Prefs } from "../core/prefs.js" */
import { BRANDING } from "../core/branding.js";
import { everyOption, nearestPreset, withoutDefaults } from "../core/games.js";
import { PRESETS } from "../core/rules.js";

/** The reader's choice, or until they make one the hub's default game. @param {Prefs} prefs */
export function chosenOptions(prefs) {
  const options = prefs.get("options");
  // Plain Belote has no options to store, but choosing it has set another game's aside.
  const hasChosen = Object.keys({ ...options, ...prefs.get("lastOptions") }).length > 0;
  return everyOption(hasChosen ? options : PRESETS[BRANDING.game]);
}

/** The options that these replace are set aside, for when their game is chosen again. @param {Prefs} prefs @param {Options} options */
export function chooseOptions(prefs, options) {
  const last = chosenOptions(prefs);
  prefs.set("lastOptions", { ...prefs.get("lastOptions"), [nearestPreset(last).game]: withoutDefaults(last) });
  prefs.set("options", withoutDefaults(options));
}

/** Chooses a game, with the options that it last had here. @param {Prefs} prefs @param {string} game */
export function chooseGame(prefs, game) {
  if (nearestPreset(chosenOptions(prefs)).game === game) return;
  const last = everyOption(prefs.get("lastOptions")[game] ?? PRESETS[game]);
  chooseOptions(prefs, nearestPreset(last).game === game ? last : PRESETS[game]);
}

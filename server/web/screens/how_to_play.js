// `#rules` opens on the chosen game, and `#rules=contree` on the one that it names.
/** @import { Screen } from "../core/app.js" */
import { chooseGame, chosenOptions } from "../choosing/chosen.js";
import { button, pageHeader, primary } from "../core/controls.js";
import { h } from "../core/dom.js";
import { MAIN_GAMES, mainGame } from "../core/games.js";
import { t } from "../core/i18n.js";
import { playSolo } from "../dialogs/new_game.js";
import { howToPlay } from "../guide/guide.js";
import { learn, lessonFor } from "../practice/entering.js";

/** @type {Screen} */
export function howToPlayScreen(app, _, argument) {
  const options = chosenOptions(app.prefs);
  let game = MAIN_GAMES.find((name) => name === argument.toLowerCase().replace("é", "e")) ?? mainGame(options);
  const guide = howToPlay(options, game, (turnedTo) => {
    game = turnedTo;
    app.replace(`rules=${game}`);
  });
  const play = () => {
    if (game !== mainGame(options)) chooseGame(app.prefs, game);
    playSolo(app);
  };
  const lesson = button(t("lesson.title"), () => learn(app, lessonFor(game)));
  return h(
    "div",
    "page reading",
    pageHeader(app, t("rules.title")),
    h("article", "paper", guide, h("div", "actions", lesson, primary(t("home.playNow"), play))),
  );
}

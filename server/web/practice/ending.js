// What is said, and what can be done, when a practice deal is over.
/** @import { App } from "../core/app.js" */
/** @import { PracticeFacts, Snapshot } from "../net/types.js" */
import { chooseGame, chosenOptions } from "../choosing/chosen.js";
import { button, primary } from "../core/controls.js";
import { mainGame } from "../core/games.js";
import { num, t } from "../core/i18n.js";
import { roomAddress } from "../core/navigation.js";
import { teamOrder } from "../core/wording.js";
import { playSolo } from "../dialogs/new_game.js";
import { requestKey } from "../net/client.js";
import { addressOf } from "../review/bookmark.js";
import { lessonFor, noteLesson } from "./entering.js";

/** @param {Snapshot} state @param {PracticeFacts} practice */
export function practiceNote(state, { lesson, scored }) {
  if (lesson && state.sheet.at(-1)?.outcome === "passed") return t("lesson.thrownIn");
  if (lesson) return t("lesson.done", { target: state.options.target });
  const [ours, theirs] = teamOrder(state).map((team) => num(scored[team]));
  return t("retry.compared", { ours, theirs });
}

/** @param {App} app @param {Snapshot} state @param {PracticeFacts} practice */
export function practiceActions(app, { seat }, { lesson, game, deal, index }) {
  const again = async () => {
    const key = requestKey();
    const { client } = app;
    const entering = lesson
      ? client.enter("learn", { lesson, key })
      : client.enter("retry", { game: game ?? "", deal, index, key });
    const state = await app.attempt(entering);
    // The finished table gives way to the new one, so that Back does not return to it.
    if (state) app.replace(roomAddress(state));
    else app.go("");
  };
  if (!lesson) {
    const toReview = () => {
      app.client.leave();
      app.go(addressOf(game ?? "", { seat: seat ?? 0, deal, move: index }));
    };
    return [button(t("retry.again"), again), primary(t("retry.toReview"), toReview)];
  }
  noteLesson(app, lesson);
  const play = () => {
    if (lessonFor(mainGame(chosenOptions(app.prefs))) !== lesson) chooseGame(app.prefs, lesson);
    playSolo(app);
  };
  return [button(t("app.home"), () => app.leave()), button(t("retry.again"), again), primary(t("lesson.play"), play)];
}

import { h } from "../core/dom.js";
import { MAIN_GAMES } from "../core/games.js";
import { t } from "../core/i18n.js";

/**
 * The three games side by side, each with a few words.
 * @param {string} group Tells these radio buttons from another picker's on the same page.
 * @param {string} chosen @param {(game: string) => unknown} choose
 */
export function gamePicker(group, chosen, choose) {
  const games = MAIN_GAMES.map((game) =>
    h(
      "label",
      "",
      h("input", {
        type: "radio",
        name: group,
        value: game,
        checked: game === chosen,
        "data-key": game,
        onchange: () => choose(game),
      }),
      h("span", "", h("b", "", t(`game.name.${game}`)), h("small", "", t(`game.brief.${game}`))),
    ),
  );
  return h("fieldset", "choice game-picker", h("legend", "unseen", t("plan.game")), h("div", "", games));
}

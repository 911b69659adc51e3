// A leaderboard's top, and the viewer's own neighbourhood.
/** @import { App } from "../core/app.js" */
/** @import { BoardReply, BoardRow } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { h } from "../core/dom.js";
import { num, signed, t } from "../core/i18n.js";
import { personName } from "../core/wording.js";

/** @param {App} app @param {BoardReply} ranking */
export function rankingTable(app, { board, top, around }) {
  if (top.length === 0) return h("p", "blank", t("boards.empty"));
  const rows = [...top, ...around.filter(({ rank }) => rank > top.length)];
  /** @param {BoardRow} row @param {number} i */
  const line = ({ rank, player, name, score, game }, i) => {
    const mine = player === app.client.me?.player;
    const face = avatar({ seat: 0, player, name, bot: false }, []);
    const label = t("boards.reviewOf", { name: personName(name) });
    const review =
      game && h("a", { class: "round", href: `#review=${game}`, "aria-label": label, title: label }, icon("eye"));
    const kinds = [mine && "mine", i > 0 && rank > rows[i - 1].rank + 1 && "after-gap"];
    return h(
      "tr",
      { class: kinds.filter(Boolean).join(" "), "aria-current": mine || null },
      h("td", "", h("span", `place place-${rank}`, num(rank))),
      h(
        "th",
        { scope: "row" },
        h("div", "", face, h("bdi", "", personName(name)), mine && h("small", "", t("seat.you")), review),
      ),
      h("td", "", (board === "daily" ? signed : num)(score)),
    );
  };
  const unit = t(board === "daily" ? "daily.margin" : board === "rating" ? "profile.rating" : "profile.won");
  const heads = [t("daily.rank"), t("boards.player"), unit].map((text) => h("th", { scope: "col" }, text));
  return h("table", "ranking", h("thead", "", h("tr", "", heads)), h("tbody", "", rows.map(line)));
}

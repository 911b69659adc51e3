// A leaderboard's top, and the viewer's own neighbourhood.
/** @import { App } from "../core/app.js" */
/** @import { BoardReply, BoardRow } from "../net/types.js" */
import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { h } from "../core/dom.js";
import { isolate, num, signed, t } from "../core/i18n.js";
import { nameLabel, nameOf, UNNAMED } from "../core/wording.js";
import { personButton } from "../people/person_link.js";

/** @param {App} app @param {BoardReply} ranking */
export function rankingTable(app, { board, top, around }) {
  if (top.length === 0) return h("p", "blank", t("boards.empty"));
  const rows = [...top, ...around.filter(({ rank }) => rank > top.length)];
  const company = { seats: rows, me: app.client.me?.player };
  /** @param {BoardRow} row @param {number} i */
  const line = ({ rank, player, name, score, game }, i) => {
    const person = { player, name };
    const mine = player === company.me;
    const label = mine ? t("boards.reviewMine") : t("boards.reviewOf", { name: isolate(nameOf(company, person)) });
    const you = mine && !UNNAMED.test(name) && h("small", "", t("seat.you"));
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
        h("div", "", personButton(player, [avatar(person), nameLabel(company, person)]), you, review),
      ),
      h("td", "", (board === "daily" ? signed : num)(score)),
    );
  };
  const unit = t(board === "daily" ? "daily.margin" : board.startsWith("rating") ? "profile.rating" : "profile.won");
  const heads = [t("daily.rank"), t("boards.player"), unit].map((text) => h("th", { scope: "col" }, text));
  return h("table", "ranking", h("thead", "", h("tr", "", heads)), h("tbody", "", rows.map(line)));
}

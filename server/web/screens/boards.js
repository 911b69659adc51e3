// `#boards=week` names a board, and `#boards=2026-12-25` a day's.
/** @import { Screen } from "../core/app.js" */
/** @import { BoardReply } from "../net/types.js" */

import { dayPicker } from "../community/dates.js";
import { askOrShowRefusal, latestSignal, loading } from "../community/loading.js";
import { onNewDay } from "../community/new_day.js";
import { rankingTable } from "../community/ranking.js";
import { button, choice, pageHeader } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @type {BoardReply["board"][]} */
const BOARDS = ["daily", "week", "wins", "rating"];
/** These share the last tab. @type {BoardReply["board"][]} */
const RATINGS = ["rating", "rating_coinche"];

/** @param {string} address */
const boardAt = (address) => [...BOARDS, ...RATINGS].find((board) => board === address) ?? "daily";

/** @param {string} board @param {(board: string) => unknown} show */
const ratingPicker = (board, show) =>
  choice(
    t("plan.game"),
    [
      ["rating", t("game.name.belote")],
      ["rating_coinche", t("game.auctions")],
    ],
    board,
    show,
  );

/** @type {Screen} */
export default function boardsScreen(app, until, argument) {
  const [games, picker] = [h("div"), h("div")];
  const about = h("p", "about-board");
  const rows = h("div", "", loading());
  const nextSignal = latestSignal(until);
  /** What to show when the day turns: today's board gives way to the new day's, and any other stays. */
  let kept = argument || "daily";

  /** @param {string} address */
  const show = async (address) => {
    const signal = nextSignal();
    const board = boardAt(address);
    const day = address === board ? undefined : address;
    kept = address;
    app.replace(`boards=${address}`);
    about.textContent = t(`boards.about.${board}`);
    const rated = RATINGS.includes(board);
    paint(games, rated && board, () => rated && ratingPicker(board, show));
    const ranking = await askOrShowRefusal(app, signal, rows, "board", { board, day });
    if (!ranking) return;
    const days = board === "daily" ? await askOrShowRefusal(app, signal, rows, "day", { day: ranking.day }) : null;
    if (signal.aborted) return;
    if (address === days?.today) kept = "daily";
    paint(picker, [days?.day, days?.today], () => days && dayPicker(days, show));
    const more = async () => {
      const fields = { board, day, start: ranking.top.length, count: 50 };
      const page = await askOrShowRefusal(app, signal, rows, "board", fields);
      if (!page || fields.start !== ranking.top.length) return;
      ranking.top.push(...page.top);
      ranking.size = page.size;
      draw();
    };
    const draw = () =>
      paint(rows, ranking, () => [
        rankingTable(app, ranking),
        ranking.top.length < ranking.size && h("div", "actions", button(t("boards.more"), more)),
        ranking.size > 0 && h("small", "footnote", t("boards.size", { count: ranking.size })),
      ]);
    draw();
  };

  onNewDay(app.client, until, () => show(kept));
  show(kept);
  /** @type {[string, string][]} */
  const names = BOARDS.map((board) => [board, t(`boards.name.${board}`)]);
  const tabs = choice(
    t("boards.title"),
    names,
    RATINGS.includes(boardAt(argument)) ? "rating" : boardAt(argument),
    show,
  );
  return h(
    "div",
    "page community",
    pageHeader(app, t("boards.title")),
    h("section", "paper boards", tabs, games, picker, about, rows),
  );
}

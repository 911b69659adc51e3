// The table between games: who sits where, on what terms, and what the next game waits for.
/** @import { App } from "../core/app.js" */
/** @import { Snapshot } from "../net/types.js" */
import { button, dialog, iconButton } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { changeDialog } from "../dialogs/new_game.js";
import { rulesDialog } from "../guide/guide.js";
import { allows } from "../net/allows.js";
import { Bans } from "./host_tools.js";
import { isFree, teamPanels } from "./places.js";
import { outlookText } from "./ranked.js";
import { queueNotice, queueText, swapNotices } from "./requests.js";
import { agreeButton, termLabels } from "./terms.js";

export class Seating {
  #teams = h("div", "teams");
  #extras = h("div", "seat-extras");
  #hosting = false;
  #app;
  #bans;
  terms = h("div", "terms");
  /** What the viewer is asked, and whether the next game is ranked. */
  next = h("div", { class: "next-game", "aria-live": "polite" });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#bans = new Bans(app);
    this.seats = h("div", "roster", this.#teams, this.#extras, this.#bans.node);
  }

  /** @param {Snapshot} state */
  draw(state) {
    const app = this.#app;
    const hosting = state.host === app.client.me?.player;
    if (hosting && !this.#hosting) this.#bans.refresh();
    this.#hosting = hosting;
    this.#bans.node.hidden = !hosting;

    const { seats, seat, host, settings, terms, next_game, queue, swaps, spectators } = state;
    const table = [state.options, seats, seat, host, settings, terms, next_game, queue, swaps];
    paint(this.#teams, table, () => teamPanels(app, state, this.#bans));
    paint(this.#extras, table, () => {
      const waiting = queueText(app, state);
      const several = seats.filter((each) => !isFree(each)).length > 1;
      return [
        waiting && h("p", "queue", waiting),
        hosting && several && button(t("host.draw"), () => app.send("draw", { terms })),
      ];
    });
    const [game, ...labels] = termLabels(state);
    if (!settings.spectators) labels.push(t("tag.noSpectators"));
    if (spectators) labels.push(t("tag.watching", { count: spectators }));
    paint(this.terms, [game, labels, hosting], () => [
      h("b", "", game),
      iconButton("book", t("rules.title"), () => rulesDialog(state.options)),
      hosting &&
        allows(state, "configure") &&
        button(t("waiting.change"), () => changeDialog(app, app.client.state ?? state)),
      h(
        "ul",
        "tags",
        labels.map((label) => h("li", "", label)),
      ),
    ]);
    paint(this.next, table, () => [
      ...swapNotices(app, state),
      !seats.some(isFree) && queueNotice(app, state),
      next_game && h("div", "outlook", h("p", "", outlookText(next_game, state.options)), agreeButton(app, state)),
    ]);
  }
}

/** The seats and terms of a table whose game is over. It closes when the next begins. @param {App} app */
export function seatingDialog(app) {
  const { client } = app;
  const seating = new Seating(app);
  const node = dialog(t("over.seats"), h("div", "seating", seating.seats, seating.terms, seating.next));
  const draw = () => (client.state?.phase === "over" ? seating.draw(client.state) : node.close());
  const open = new AbortController();
  node.addEventListener("close", () => open.abort());
  client.listen({ snapshot: draw, events: draw }, open.signal);
  draw();
}

// Looking back over a played deal without leaving the table: its tricks, the four hands and the bidding.
/** @import { App } from "../core/app.js" */
/** @import { DealFacts, SheetRow, Snapshot, TrickFacts } from "../net/types.js" */
/** @typedef {Snapshot & {deal: DealFacts}} Played The table, with the deal that is looked at. */
import { avatar } from "../art/avatar.js";
import { cardImage } from "../art/card.js";
import { errorText } from "../core/app.js";
import { choice } from "../core/controls.js";
import { h } from "../core/dom.js";
import { num, t } from "../core/i18n.js";
import { allPlays, isTrump, playsOf } from "../core/moves.js";
import { nameLabel } from "../core/wording.js";
import { Refusal } from "../net/socket.js";
import { announcements, hasAnnouncements } from "../table/announcements.js";
import { contractLabel } from "../table/bid_words.js";
import { allBids, tricksWonText } from "../table/lookups.js";
import { sortHand } from "../table/order.js";
import { asPlayed } from "../table/played.js";
import { headline } from "../table/verdict.js";

/** @param {App} app @param {AbortSignal} _signal @param {string} argument The deal's number on the sheet. */
export default async function lookBack(app, _signal, argument) {
  const { state, me } = app.client;
  const row = state?.sheet.find(({ number }) => number === Number(argument));
  if (!state || !row) return h("p", "", t("lookBack.gone"));
  try {
    const deal =
      state.deal?.number === row.number ? state.deal : (await app.client.ask("look_back", { number: row.number })).deal;
    return pages(app, { ...asPlayed(state, me?.player), deal }, row);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return h("p", "", refusalText(error.code));
  }
}

/** @param {string} code */
function refusalText(code) {
  if (code === "not_allowed") return t("lookBack.gone");
  return code === "dropped" ? t("connection.lost") : errorText(code);
}

/** @param {App} app @param {Played} table @param {SheetRow} row */
function pages(app, table, row) {
  const page = h("div", "", tricks(table, row));
  /** @type {[() => HTMLElement, string][]} */
  const tabs = [
    [() => tricks(table, row), t("lookBack.tricks")],
    [() => hands(app, table), t("lookBack.hands")],
    [() => bidding(table), t("lookBack.bids")],
  ];
  return h(
    "div",
    "",
    h("p", "summary", contractLabel(table, row), h("b", "", headline(row))),
    choice(t("table.lookBack"), tabs, tabs[0][0], (build) => page.replaceChildren(build())),
    page,
  );
}

/** The seats in the order of play, from the viewer's. @param {Played} table */
const seatsInTurn = ({ seat, seats }) => seats.map((_, place) => seats[((seat ?? 0) + place) % seats.length]);

/** @param {Played} table @param {number} seat */
const sideClass = (table, seat) => `side-${(seat + (table.seat ?? 0)) % 2}`;

/** @param {string} card @param {DealFacts} deal */
function shownCard(card, { trump }) {
  const node = cardImage(card);
  node.classList.toggle("trump", isTrump(card, trump));
  return node;
}

/** A column for each player and a row for each trick. @param {Played} table @param {SheetRow} row */
function tricks(table, row) {
  const { deal } = table;
  const sitters = seatsInTurn(table);
  const heads = sitters.map((sitter) =>
    h("th", { scope: "col", class: sideClass(table, sitter.seat) }, avatar(sitter), nameLabel(table, sitter)),
  );
  /** @param {TrickFacts} trick @param {number} seat */
  const cell = (trick, seat) => {
    const play = playsOf(trick).find((each) => each.seat === seat);
    return h(
      "td",
      sideClass(table, seat),
      h(
        "span",
        `play${seat === trick.winner ? " won" : ""}`,
        play && shownCard(play.card, deal),
        seat === trick.leader && h("span", { class: "led", role: "img", "aria-label": t("lookBack.led") }),
        seat === trick.winner && h("span", "unseen", t("lookBack.won")),
      ),
    );
  };
  const rows = deal.tricks.map((trick, i) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, num(i + 1)),
      sitters.map(({ seat }) => cell(trick, seat)),
      h("td", `points ${sideClass(table, trick.winner)}`, num(trick.points)),
    ),
  );
  /** @param {string} label */
  const unseenHead = (label) => h("th", { scope: "col" }, h("span", "unseen", label));
  return h(
    "div",
    "",
    h(
      "table",
      "all-tricks",
      h("thead", "", h("tr", "", unseenHead(t("lookBack.tricks")), heads, unseenHead(t("bid.value")))),
      h("tbody", "", rows),
    ),
    h("p", "footnote", tricksWonText(table)),
    h("small", "footnote", t("lookBack.key", { points: Math.max(...row.last_trick) })),
  );
}

/** Each hand as it was before the first card. @param {App} app @param {Played} table */
function hands(app, table) {
  const { deal } = table;
  const rows = seatsInTurn(table).map((sitter) => {
    const held = allPlays(deal).flatMap(({ seat, card }) => (seat === sitter.seat ? card : []));
    const cards = sortHand(held, deal.trump, deal.trump, app.prefs.get("handOrder"));
    const roles = [sitter.seat === deal.taker && t("seat.taker"), sitter.seat === deal.dealer && t("seat.dealer")];
    return h(
      "li",
      sideClass(table, sitter.seat),
      h(
        "p",
        "",
        avatar(sitter),
        h("b", "", nameLabel(table, sitter)),
        roles.map((role) => role && h("small", "", role)),
      ),
      h(
        "div",
        "held",
        cards.map((card) => shownCard(card, deal)),
      ),
    );
  });
  return h("ul", "four-hands", rows);
}

/** The turned card, every bid, and what was announced. @param {Played} table */
function bidding(table) {
  const { deal } = table;
  return h(
    "div",
    "",
    deal.upcard && h("p", "turned", t("lookBack.turned"), cardImage(deal.upcard)),
    allBids(table),
    hasAnnouncements(deal) && [h("h3", "", t("table.announced")), ...announcements(table)],
  );
}

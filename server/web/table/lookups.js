// What a player may look at again during a deal: the bidding, the last trick, and the declarations shown.
/** @import { DealAt } from "../core/types.js" */
/** @import { DealFacts } from "../net/types.js" */
import { cardImage, cardRow } from "../art/card.js";
import { h } from "../core/dom.js";
import { list, num, t } from "../core/i18n.js";
import { playsOf, standingBid } from "../core/moves.js";
import { nameLabel, sentenceAbout } from "../core/wording.js";
import { bidSaid, bidTone, contractLabel } from "./bid_words.js";
import { pointsByTeam } from "./narration.js";

/** Every bid of the deal: a column for each seat, from the first to speak, and a row for each time round. @param {DealAt} state */
export function allBids(state) {
  const { deal } = state;
  if (!deal?.bids.length) return h("p", "", t("bid.nothingSaid"));
  const { bids } = deal;
  const seats = [0, 1, 2, 3].map((place) => (bids[0].seat + place) % 4);
  const heads = seats.map((seat) =>
    h("th", { scope: "col", class: `side-${(seat + (state.seat ?? 0)) % 2}` }, nameLabel(state, state.seats[seat])),
  );
  const cells = bids.map(({ move }) => h("td", "", h("span", `said ${bidTone(move)}`, bidSaid(move))));
  const rows = Array.from({ length: Math.ceil(cells.length / 4) }, (_, i) =>
    h("tr", "", cells.slice(i * 4, i * 4 + 4)),
  );
  const contract = deal.trump && standingBid(bids);
  return [
    h("table", "all-bids", h("thead", "", h("tr", "", heads)), h("tbody", "", rows)),
    contract && h("p", "footnote", contractLabel(state, contract)),
  ];
}

/** @param {DealFacts} deal @param {number} team */
export const tricksWon = ({ tricks }, team) => tricks.filter(({ winner }) => winner % 2 === team).length;

/** "Tricks won: Us 3 and Them 2." @param {DealAt} state */
export function tricksWonText(state) {
  const counts = [0, 1].map((team) => (state.deal ? tricksWon(state.deal, team) : 0));
  return t("table.tricksWon", { counts: list(pointsByTeam(state, counts)) });
}

/** @param {DealAt} state */
export function lastTrick(state) {
  const trick = state.deal?.tricks.at(-1);
  if (!trick) return h("p", "", t("table.noTrick"));
  const plays = playsOf(trick).map(({ seat, card }) =>
    h("li", seat === trick.winner ? "winner" : "", cardImage(card), nameLabel(state, state.seats[seat])),
  );
  return [
    h("ol", "last-trick", plays),
    h("p", "", sentenceAbout("say.trick", state, trick.winner, { points: trick.points })),
    h("p", "quiet", tricksWonText(state)),
  ];
}

/** @param {DealAt} state */
export function shownDeclarations(state) {
  const shown = state.deal?.declarations?.shown ?? [];
  if (shown.length === 0) return h("p", "", t("table.declarationsTied"));
  const rows = shown.map(({ seat, kind, cards, points }) =>
    h(
      "li",
      "",
      cardRow(cards),
      h("span", "", t(`kind.${kind}`), h("small", "", nameLabel(state, state.seats[seat]))),
      h("b", "", num(points)),
    ),
  );
  return h("ul", "melds", rows);
}

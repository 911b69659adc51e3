// What a screen reader hears.
/** @import { Seating } from "../core/types.js" */
/** @import { BeloteWord, DealFacts, GameEvent, Snapshot } from "../net/types.js" */
import { cardName } from "../art/card.js";
import { list, t } from "../core/i18n.js";
import { bidValue, isBid, isPass, standingBid, trumpOf } from "../core/moves.js";
import { nameAt, sentenceAbout, teamName, teamOrder } from "../core/wording.js";
import { phraseText } from "../talk/phrases.js";
import { contractText, termsText } from "./bid_words.js";
import { explanation } from "./verdict.js";

/** @param {string[]} kinds */
export const kindsText = (kinds) => list(kinds.map((kind) => t(`kind.${kind}`)));

/** In all-trump it names its suit, since there can be four. @param {BeloteWord} belote */
export const beloteText = ({ word, suit }) =>
  suit ? `${t(`word.${word}`)} (${t(`suit.${suit}`)})` : t(`word.${word}`);

/** Each team's name with its points, the viewer's first. @param {Seating} table @param {number[]} points */
export const pointsByTeam = (table, points) =>
  teamOrder(table).map((team) => t("say.points", { team: teamName(table, team), points: points[team] }));

/** @param {Seating} table @param {Pick<DealFacts, "dealer" | "upcard">} deal */
export const dealText = (table, { dealer, upcard }) =>
  upcard
    ? sentenceAbout("say.deal", table, dealer, { card: cardName(upcard) })
    : sentenceAbout("say.dealAll", table, dealer);

/** @param {Seating} table @param {number} seat @param {string} move */
export function moveText(table, seat, move) {
  if (!isBid(move)) return sentenceAbout("say.card", table, seat, { card: cardName(move) });
  if (isPass(move)) return sentenceAbout("say.pass", table, seat);
  const [trump, value] = [trumpOf(move), bidValue(move)];
  if (!trump) return sentenceAbout(move === "double" ? "say.double" : "say.redouble", table, seat);
  if (value) return sentenceAbout("say.bid", table, seat, { terms: termsText({ trump, value }) });
  return sentenceAbout("say.take", table, seat, { suit: t(`suit.${trump}`) });
}

/** The contract, unless the last bid has just said all of it. @param {Snapshot} state */
export function contractToRecall({ deal }) {
  return deal && !trumpOf(deal.bids.at(-1)?.move ?? "") ? standingBid(deal.bids) : null;
}

/** The deal so far, for somebody who has just come to the table. @param {Snapshot} state */
export function situation(state) {
  const { deal } = state;
  if (!deal) return [];
  const contract = deal.trump && contractToRecall(state);
  const bids = deal.trump ? deal.bids.slice(-1) : deal.bids;
  return [
    ...(deal.trump ? [] : [dealText(state, deal)]),
    ...(contract ? [contractText(state, contract)] : bids.map(({ seat, move }) => moveText(state, seat, move))),
    ...deal.trick.map(({ seat, card }) => moveText(state, seat, card)),
  ];
}

/** @param {Snapshot} state As it is after the event. @param {GameEvent} e @returns {string} */
export function narrate(state, e) {
  /** @param {number} seat */
  const name = (seat) => nameAt(state, seat);
  switch (e.event) {
    case "deal":
      return dealText(state, e);
    case "bid":
      return moveText(state, e.seat, e.move);
    case "contract": {
      const contract = contractToRecall(state);
      return contract ? contractText(state, contract) : "";
    }
    case "card":
      return moveText(state, e.seat, e.card);
    case "claim":
      return `${name(e.seat)}: ${t("claim.said")}`;
    case "belote":
      return `${name(e.seat)}: ${beloteText(e)}`;
    case "declared":
      return `${name(e.seat)}: ${kindsText(e.kinds)}`;
    case "declarations": {
      const shown = state.deal?.declarations?.shown ?? [];
      const lines = shown.map(({ seat, cards }) =>
        sentenceAbout("say.shows", state, seat, { cards: list(cards.map(cardName)) }),
      );
      return lines.join(" ") || t("table.declarationsTied");
    }
    case "trick":
      return sentenceAbout("say.trick", state, e.winner, { points: e.points });
    case "score":
      if (e.outcome === "passed") return t("table.thrownIn");
      return `${explanation(e)} ${t("say.score", { deal: list(pointsByTeam(state, e.scored)), game: list(pointsByTeam(state, e.totals)) })}`;
    case "reaction":
      return `${name(e.seat)}: ${phraseText(e.phrase)}`;
    default:
      return "";
  }
}

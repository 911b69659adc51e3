// What a screen reader hears.
/** @import { Seating } from "../core/types.js" */
/** @import { DealFacts, GameEvent, Snapshot } from "../net/types.js" */
import { cardName } from "../art/card.js";
import { has, list, t } from "../core/i18n.js";
import { isBid, isPass, trumpOf } from "../core/moves.js";
import { nameAt, sentenceAbout, teamName, teamOrder } from "../core/wording.js";
import { explanation } from "./score.js";

/** @param {string[]} kinds */
export const kindsText = (kinds) => list(kinds.map((kind) => t(`kind.${kind}`)));

/** @param {string} phrase */
export const phraseText = (phrase) => (has(`phrase.${phrase}`) ? t(`phrase.${phrase}`) : "");

/** Each team's name with its points, the viewer's first. @param {Seating} table @param {number[]} points */
export const pointsByTeam = (table, points) =>
  teamOrder(table).map((team) => t("say.points", { team: teamName(table, team), points: points[team] }));

/** @param {Seating} table @param {Pick<DealFacts, "dealer" | "upcard">} deal */
export const dealText = (table, { dealer, upcard }) =>
  sentenceAbout("say.deal", table, dealer, { card: upcard ? cardName(upcard) : "" });

/** @param {Seating} table @param {number} seat @param {string} move */
export function moveText(table, seat, move) {
  if (!isBid(move)) return sentenceAbout("say.card", table, seat, { card: cardName(move) });
  if (isPass(move)) return sentenceAbout("say.pass", table, seat);
  return sentenceAbout("say.take", table, seat, { suit: t(`suit.${trumpOf(move)}`) });
}

/** The deal so far, for somebody who has just come to the table. @param {Snapshot} state */
export function situation(state) {
  const { deal } = state;
  if (!deal) return [];
  const offers = deal.bids.filter(({ move }) => trumpOf(move));
  const bids = deal.trump ? offers.slice(-1) : deal.bids;
  return [
    ...(deal.trump ? [] : [dealText(state, deal)]),
    ...bids.map(({ seat, move }) => moveText(state, seat, move)),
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
    case "card":
      return moveText(state, e.seat, e.card);
    case "belote":
      return `${name(e.seat)}: ${t(`word.${e.word}`)}`;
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

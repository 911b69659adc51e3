// What a screen reader hears.
/** @import { GameEvent, State } from "../net/types.js" */
import { cardName } from "../art/card.js";
import { has, list, t } from "../core/i18n.js";
import { nameAt, teamName, teamOrder } from "../core/wording.js";
import { explanation, verdict } from "./score.js";

/** @param {string[]} kinds */
export const kindsText = (kinds) => list(kinds.map((kind) => t(`kind.${kind}`)));

/** @param {string} phrase */
export const phraseText = (phrase) => (has(`phrase.${phrase}`) ? t(`phrase.${phrase}`) : "");

/** @param {State} state @param {number[]} points */
const byTeam = (state, points) =>
  list(teamOrder(state).map((team) => t("say.points", { team: teamName(state, team), points: points[team] })));

/** The deal so far, for somebody who has just come to the table. @param {State} state */
export function situation(state) {
  const { deal } = state;
  if (!deal) return [];
  const bids = deal.trump ? deal.bids.slice(-1) : deal.bids;
  const events = [
    ...(deal.trump ? [] : [{ event: "deal", ...deal }]),
    ...bids.map((bid) => ({ event: "bid", ...bid })),
    ...deal.trick.map((play) => ({ event: "card", ...play })),
  ];
  return events.map((event) => narrate(state, event));
}

/** @param {State} state As it is after the event. @param {GameEvent} e @returns {string} */
export function narrate(state, e) {
  /** @param {number} seat */
  const name = (seat) => nameAt(state, seat);
  switch (e.event) {
    case "deal":
      return t("say.deal", { name: name(e.dealer), card: cardName(e.upcard) });
    case "bid":
      if (e.move === "pass") return t("say.pass", { name: name(e.seat) });
      return t("say.take", { name: name(e.seat), suit: t(`suit.${e.move.at(-1)}`) });
    case "card":
      return t("say.card", { name: name(e.seat), card: cardName(e.card) });
    case "belote":
      return `${name(e.seat)}: ${t(`word.${e.word}`)}`;
    case "declared":
      return `${name(e.seat)}: ${kindsText(e.kinds)}`;
    case "declarations": {
      const shown = state.deal?.declarations?.shown ?? [];
      const lines = shown.map(({ seat, cards }) =>
        t("say.shows", { name: name(seat), cards: list(cards.map(cardName)) }),
      );
      return lines.join(" ") || t("table.declarationsTied");
    }
    case "trick":
      return t("say.trick", { name: name(e.winner), points: e.points });
    case "score":
      if (e.outcome === "passed") return t("table.thrownIn");
      return `${explanation(/** @type {any} */ (e))} ${t("say.score", { deal: byTeam(state, e.scored), game: byTeam(state, e.totals) })}`;
    case "game_over":
      return verdict(state);
    case "reaction":
      return `${name(e.seat)}: ${phraseText(e.phrase)}`;
    default:
      return "";
  }
}

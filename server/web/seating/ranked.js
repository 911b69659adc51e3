// Whether a game counts, and why not, in words.
/** @import { GameOptions, Outlook, RoomSettings, Snapshot } from "../net/types.js" */

import { canBeRanked } from "../core/games.js";
import { list, t } from "../core/i18n.js";
import { PRESETS, RANKED_CLOCKS, RANKED_TARGETS } from "../core/rules.js";
import { nameAt } from "../core/wording.js";

/** @type {Record<NonNullable<Snapshot["unranked"]>, string>} */
const WHY_UNRANKED = {
  rules: "unranked.rules",
  bots: "unranked.bots",
  coach: "unranked.coach",
  clock: "unranked.clock",
  offline: "unranked.offline",
  unasked: "unranked.unasked",
  busy: "unranked.busy",
  hint: "unranked.hint",
  newcomer: "unranked.newcomer",
  secret: "unranked.secret",
  day: "unranked.day",
  undo: "unranked.undo",
  practice: "unranked.practice",
  contest: "unranked.contest",
  program: "unranked.program",
};

/** @type {Record<NonNullable<Snapshot["unrated"]>, string>} */
const WHY_UNRATED = { address: "unrated.address", offline: "unrated.offline" };

/** A newer hub may give a reason that this page has no words for. @param {Snapshot["unranked"]} reason @param {GameOptions} options */
function whyUnranked(reason, { variant }) {
  if (reason === "rules" && variant === "coinche")
    return t("unranked.auctionRules", { target: PRESETS.coinche.target });
  const [short, long] = RANKED_TARGETS;
  return t((reason && WHY_UNRANKED[reason]) ?? "tag.unranked", { short, long });
}

/** @param {Snapshot} state */
export const rankingTag = ({ ranked, unrated, practice, fixture }) =>
  fixture
    ? t("fixture.title", { round: fixture.round, table: fixture.table })
    : t(practice ? "tag.practice" : ranked ? (unrated ? "tag.unrated" : "tag.ranked") : "tag.unranked");

/** What the tag leaves unsaid about the game in play. Empty for a plain ranked game. @param {Snapshot} state */
export function rankingNote(state) {
  if (state.practice?.lesson || state.fixture) return "";
  if (!state.ranked) return state.unranked ? whyUnranked(state.unranked, state.options) : "";
  const spared = (state.spared ?? []).filter((seat) => seat !== state.seat);
  const sentences = [
    state.unrated && t(WHY_UNRATED[state.unrated] ?? "tag.unrated"),
    state.spared?.includes(state.seat ?? -1) && t("unrated.sparedYou"),
    spared.length > 0 && t("unrated.spared", { names: list(spared.map((seat) => nameAt(state, seat))) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** The seats whose yes the next game lacks. None if it would be unranked even with them. @param {Snapshot} state */
export const yetToAgree = ({ next_game }) =>
  next_game && ["unasked", "offline"].includes(next_game.reason ?? "") ? next_game.unasked : [];

/** Whether the next game would be ranked. @param {Outlook} outlook @param {GameOptions} options */
export function outlookText({ ranked, reason }, options) {
  if (ranked) return t("waiting.ranked");
  return reason === "unasked" ? t("waiting.unasked") : whyUnranked(reason, options);
}

/**
 * Whether a game that is being planned can be ranked. Among friends that also depends on who sits down.
 * @param {GameOptions} options @param {RoomSettings} settings @param {boolean} solo
 */
export function plannedRanking(options, { bots, coach, clock, visibility }, solo) {
  const experts = bots.slice(1).every((level) => level === "expert");
  if (!canBeRanked(options)) return whyUnranked("rules", options);
  if (solo) return experts ? t("plan.ranked") : whyUnranked("bots", options);
  if (coach) return whyUnranked("coach", options);
  const [shortest, longest] = RANKED_CLOCKS;
  if (clock && (clock < shortest || (visibility === "public" && clock > longest))) return whyUnranked("clock", options);
  return t(experts ? "plan.rankable" : "plan.rankableWithoutBots");
}

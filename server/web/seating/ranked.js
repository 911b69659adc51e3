// Whether a game counts, and why not, in words.
/** @import { Outlook, Snapshot } from "../net/types.js" */
import { list, t } from "../core/i18n.js";
import { RANKED_TARGETS } from "../core/rules.js";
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
};

/** @type {Record<NonNullable<Snapshot["unrated"]>, string>} */
const WHY_UNRATED = { address: "unrated.address", offline: "unrated.offline" };

/** A newer hub may give a reason that this page has no words for. @param {Snapshot["unranked"]} reason */
function whyUnranked(reason) {
  const [short, long] = RANKED_TARGETS;
  return t((reason && WHY_UNRANKED[reason]) ?? "tag.unranked", { short, long });
}

/** @param {Snapshot} state */
export const rankingTag = ({ ranked, unrated }) =>
  t(ranked ? (unrated ? "tag.unrated" : "tag.ranked") : "tag.unranked");

/** What the tag leaves unsaid about the game in play. Empty for a plain ranked game. @param {Snapshot} state */
export function rankingNote(state) {
  if (!state.ranked) return state.unranked ? whyUnranked(state.unranked) : "";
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

/** Whether the next game would be ranked. @param {Outlook} outlook */
export function outlookText({ ranked, reason }) {
  if (ranked) return t("waiting.ranked");
  return reason === "unasked" ? t("waiting.unasked") : whyUnranked(reason);
}

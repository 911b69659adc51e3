// What a finished game came to for the reader.
/** @import { Summary } from "../net/types.js" */
import { t } from "../core/i18n.js";

/**
 * The outcome in a word, with a reason when the score alone would mislead. Null if the reader did not begin the game.
 * @param {Summary} summary @returns {{kind: "won" | "lost" | "draw" | "void", word: string, reason: string} | null}
 */
export function outcomeOf({ seat, seats, won, winner, totals, options, void: isVoid, stopped }) {
  if (seat === null) return null;
  const conceded = stopped?.why === "conceded";
  if (won) return { kind: "won", word: t("result.won"), reason: conceded ? t("concede.they") : "" };
  if (isVoid) return { kind: "void", word: t("result.void"), reason: t("result.countsForNothing") };
  if (seats[seat].gone) return { kind: "lost", word: t("result.lost"), reason: t("result.youLeft") };
  if (conceded) return { kind: "lost", word: t("result.lost"), reason: t("concede.we") };
  if (winner === null && options?.deals && totals[0] === totals[1])
    return { kind: "draw", word: t("result.draw"), reason: "" };
  return { kind: "lost", word: t("result.lost"), reason: winner === null ? t("result.noWinner") : "" };
}

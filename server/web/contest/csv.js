// The results as a file for a spreadsheet.
/** @import { Roster } from "./roster.js" */
import { t } from "../core/i18n.js";
import { personName } from "../core/wording.js";

/**
 * A spreadsheet reads `=1+1` as a formula, `007` as a number and `1/2` as a date, even inside quotes.
 * So an apostrophe goes before any text that does not begin with a letter.
 * @param {string} text
 */
const textCell = (text) => text && `"${/^\p{L}/u.test(text) ? "" : "'"}${text.replaceAll('"', '""')}"`;

/** The file's name and its text. @param {Roster} roster @returns {[string, string]} */
export function resultsCsv(roster) {
  const { contest, ranking, melee } = roster;
  // Where a comma is the decimal mark, spreadsheets part columns by semicolons.
  const decimal = (0.5).toLocaleString(document.documentElement.lang).includes(",") ? "," : ".";
  const rounds = (ranking[0]?.scores ?? []).map((_, n) => t("contest.round", { round: n + 1 }));
  const people = melee ? [t("contest.player")] : [t("contest.pair"), t("contest.player"), t("contest.partner")];
  const totals = [t("contest.points"), t("contest.wins"), t("contest.conceded"), t("contest.notes")];
  const amended = roster.amended();
  const rows = ranking.map(
    ({ rank, entrant, title = "", players, names, scores, points, wins, conceded, withdrawn }) => {
      const [one, other = ""] = names.map(personName);
      const kinds = amended.get(entrant) ?? [];
      const notes = [
        players.some((player) => roster.isProgram(player)) && t("seat.program"),
        withdrawn && t("contest.withdrawn"),
        kinds.includes("correction") && t("contest.corrected"),
        kinds.includes("substitution") && t("contest.withSubstitute"),
      ];
      const who = melee ? [title || one] : [title, one, other];
      return [rank, ...who, ...scores, points, wins, conceded, notes.filter(Boolean).join(" / ")];
    },
  );
  const lines = [[t("contest.rank"), ...people, ...rounds, ...totals], ...rows].map((cells) =>
    cells
      .map((cell) => (typeof cell === "number" ? String(cell).replace(".", decimal) : textCell(cell)))
      .join(decimal === "," ? ";" : ","),
  );
  const name = contest.name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || contest.contest;
  // Without a byte-order mark, Excel does not take it for UTF-8.
  return [`${name}.csv`, `\ufeff${lines.join("\r\n")}\r\n`];
}

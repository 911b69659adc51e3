// Everything that was announced in a deal: both teams' declarations, belote and rebelote.
/** @import { DealAt } from "../core/types.js" */
/** @import { DealFacts } from "../net/types.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { nameLabel } from "../core/wording.js";
import { shownDeclarations } from "./lookups.js";
import { beloteText, kindsText } from "./narration.js";

/** @param {DealFacts | null} deal */
export const hasAnnouncements = (deal) => Boolean(deal && (deal.belote.length > 0 || deal.declared.flat().length > 0));

/** Who said what, and then the cards that were shown. @param {DealAt} table */
export function announcements(table) {
  const { deal } = table;
  if (!deal) return [];
  const rows = table.seats.map((sitter) => {
    const kinds = deal.declared[sitter.seat];
    const belotes = deal.belote.filter(({ seat }) => seat === sitter.seat).map(beloteText);
    if (kinds.length + belotes.length === 0) return null;
    const beaten = deal.declarations && deal.declarations.team !== sitter.seat % 2;
    const declared = kinds.length > 0 && h("p", "", kindsText(kinds), beaten && h("small", "", t("table.notCounted")));
    return h(
      "li",
      `side-${(sitter.seat + (table.seat ?? 0)) % 2}`,
      h("b", "", nameLabel(table, sitter)),
      h("div", "", declared, belotes.length > 0 && h("p", "", belotes.join(" "))),
    );
  });
  return [h("ul", "announced", rows), deal.declarations && shownDeclarations(table)];
}

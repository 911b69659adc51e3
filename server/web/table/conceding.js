// Giving a game up: the question, the partner's yes, and what is said afterwards.
/** @import { App } from "../core/app.js" */
/** @import { Seating } from "../core/types.js" */
/** @import { Snapshot, StopFacts } from "../net/types.js" */
import { button, confirm } from "../core/controls.js";
import { t } from "../core/i18n.js";
import { nameAt, partners } from "../core/wording.js";
import { allows } from "../net/allows.js";
import { notice } from "./notice.js";

/** @param {Snapshot} state */
export const mayConcede = (state) =>
  state.seat !== null &&
  state.phase === "playing" &&
  Boolean(state.deal) &&
  allows(state, "concede") &&
  !state.conceding.includes(state.seat);

/** @param {Snapshot} state */
const partnerOf = ({ seats, seat }) => seats[((seat ?? 0) + 2) % 4];

/** @param {App} app @param {Snapshot} state */
export function askToConcede(app, state) {
  const { game, conceding } = state;
  const { player, left, seat } = partnerOf(state);
  const asks = player && !left && !conceding.includes(seat) && t("concede.partnerToo", { name: nameAt(state, seat) });
  const text = [t("concede.warning"), asks].filter(Boolean).join(" ");
  confirm(t("concede.title"), text, t("concede.yes"), () => game && app.send("concede", { game }));
}

/** The offer of the viewer's team, if there is one. @param {App} app @param {Snapshot} state */
export function concedingNotice(app, state) {
  const { game, seat, conceding = [] } = state;
  const partner = partnerOf(state).seat;
  if (!game || seat === null || !(conceding.includes(seat) || conceding.includes(partner))) return null;
  const playOn = button(t("concede.playOn"), () => app.send("concede", { game, on: false }));
  const name = nameAt(state, partner);
  if (conceding.includes(seat)) return notice(t("concede.waiting", { name }), playOn);
  return notice(
    t("concede.offered", { name }),
    playOn,
    button(t("concede.yes"), () => askToConcede(app, state)),
  );
}

/** For the winners of a ranked game that was conceded before half the target. @param {Snapshot} state */
export const earlyWinText = ({ stopped, ranked, seat, totals, options }) =>
  ranked && seat !== null && seat % 2 === stopped?.winner && 2 * Math.max(...totals) < options.target
    ? t("concede.early")
    : "";

/** Why a game ended early. Empty for one that did not. @param {Seating} table @param {StopFacts | null | undefined} stopped */
export function stoppedText(table, stopped) {
  if (stopped && stopped.why !== "conceded") return t(`fixture.stopped.${stopped.why}`);
  if (!stopped || stopped.winner === null) return "";
  if (table.seat === null) return t("concede.team", { team: partners(table, 1 - stopped.winner) });
  return t(table.seat % 2 === stopped.winner ? "concede.they" : "concede.we");
}

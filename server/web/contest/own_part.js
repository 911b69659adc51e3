// The top of a player's page: where they stand in the contest, and the one thing to do next.
/** @import { App } from "../core/app.js" */
/** @import { StandingRow } from "../net/types.js" */
/** @import { Roster } from "./roster.js" */
import { button, confirm, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { route } from "../core/router.js";
import { linkPanel } from "../dialogs/invite.js";
import { EntryForm, invitingPair } from "./entry_form.js";
import { act } from "./page.js";
import { contestAddress } from "./sharing.js";
import { usherFor } from "./usher.js";
import { breakText } from "./words.js";

/** @typedef {"table" | "back" | "draw" | "join" | "ask" | "stopHelping"} Offer */

export class OwnPart {
  #words = h("div", { class: "stack", role: "status" });
  #countdown = h("p", "countdown");
  #link = h("div");
  #offers = h("div", "stack");
  #form;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#form = new EntryForm(app);
    this.node = h("section", "paper own-part", this.#words, this.#countdown, this.#link, this.#form.node, this.#offers);
  }

  /** @param {Roster} roster */
  draw(roster) {
    const { client } = this.#app;
    const { contest } = roster;
    const { you, phase, round, format, closed, people } = contest;
    const row = roster.row(you.entrant);
    const helping = people.some(({ player, helping }) => helping && player === client.me?.player);
    const open = round < format.rounds && phase !== "over";
    const inviter = open && invitingPair(roster);
    const mayEnter = !row && open && (!closed || Boolean(inviter));

    const sentences = row
      ? entrantWords(roster, row, client.me?.player)
      : visitorWords(roster, client.me?.player, mayEnter, helping);
    if (you.room) sentences.splice(0, 2, ...tableWords(roster));
    paint(this.#words, sentences, () => sentences.map((text, n) => text && h(n ? "p" : "h2", "", text)));
    this.#countdown.textContent = breakText(contest, client.now());

    const address = open && you.invite && !row?.withdrawn && !row?.alone && `&pair=${you.entrant}&invite=${you.invite}`;
    const link = () => linkPanel(this.#app, `${contestAddress(contest)}${address}`, t("entry.partnerLink"));
    paint(this.#link, address, () => address && link());
    this.#form.draw(roster, mayEnter && !you.room, !row && !helping && !you.room && phase !== "over");

    const waited = contest.anyone_draws_at !== null && contest.anyone_draws_at <= client.now();
    const single = row && open && !row.withdrawn && !roster.isComplete(row);
    const mayJoin = single || (row?.undrawn && row.why === "own");
    /** @type {(Offer | false | null | undefined | "")[]} */
    const offers = [
      you.room && "table",
      row?.withdrawn && row.why !== "organiser" && phase !== "over" && "back",
      row && !row.withdrawn && phase === "between" && waited && "draw",
      mayJoin && inviter && "join",
      single && "ask",
      helping && !you.room && phase !== "over" && "stopHelping",
    ];
    paint(this.#offers, [offers, round, row?.alone, inviter], () =>
      offers.map((offer) => offer && this.#button(offer, roster)),
    );
    this.node.hidden = !sentences[0];
  }

  /** @param {Offer} offer @param {Roster} roster */
  #button(offer, roster) {
    const app = this.#app;
    const round = roster.contest.round + 1;
    const alone = Boolean(roster.row(roster.contest.you.entrant)?.alone);
    const { name = "", ...invitation } = invitingPair(roster) ?? {};
    switch (offer) {
      case "table":
        return primary(t("fixture.go"), () => usherFor(app).goToTable());
      case "back":
        return primary(t("entry.comeBack"), () => act(app, "contest_enter", {}));
      case "draw":
        return primary(t("entry.drawOurselves", { round }), () => act(app, "contest_round", { round }));
      case "join":
        return primary(t("entry.joinPair", { name }), () => act(app, "contest_enter", invitation));
      case "ask":
        return button(t(alone ? "entry.havePartner" : "entry.alone"), () =>
          act(app, "contest_enter", { alone: !alone }),
        );
      case "stopHelping":
        return button(t("entry.stopHelping"), () => act(app, "contest_help", { on: false }), { class: "button plain" });
    }
  }
}

/** @param {App} app @param {Roster} roster */
export function askToWithdraw(app, roster) {
  const warning = [
    t(roster.melee ? "entry.withdrawWarning" : "entry.withdrawPairWarning"),
    roster.contest.you.room && t("entry.withdrawPlaying"),
    roster.endsWithOneFewer && t("entry.withdrawEnds"),
  ];
  const withdraw = () => act(app, "contest_withdraw", {});
  confirm(t("entry.withdraw"), warning.filter(Boolean).join(" "), t("entry.withdraw"), withdraw);
}

/** A heading, and what follows it. @param {Roster} roster */
function tableWords(roster) {
  const { you, tables, round } = roster.contest;
  const table = tables.find(({ room }) => room === you.room);
  if (!table) return [];
  const [partner, team] = [table.seats[((you.seat ?? 0) + 2) % 4], (you.seat ?? 0) % 2];
  const company = { name: roster.person(partner), others: roster.team(table, 1 - team) };
  return [t("fixture.title", { round, table: table.table }), t("entry.company", company)];
}

/** @param {Roster} roster @param {string | undefined} me @param {boolean} mayEnter @param {boolean} helping */
function visitorWords(roster, me, mayEnter, helping) {
  const { phase, round } = roster.contest;
  if (phase === "over") return [];
  if (helping) return [t("entry.helping"), t("entry.helpingAbout")];
  const ousted = roster.contest.amendments.some((each) => "stays" in each && each.stays && each.replaces === me);
  const why = ousted && t("entry.ousted");
  if (!mayEnter) return [t("entry.closed"), why];
  const spent = route().params.invite && !invitingPair(roster) && t("entry.inviteSpent");
  const late = round > 0 && t("entry.late", { round: round + 1 });
  return [t("entry.title"), [why, spent, late].filter(Boolean).join(" ")];
}

/** @type {Record<NonNullable<StandingRow["why"]>, string>} */
const WHY_WITHDRAWN = { own: "entry.why.own", organiser: "entry.why.organiser", absent: "entry.why.absent" };

/** @param {Roster} roster @param {StandingRow} row @param {string | undefined} me */
function entrantWords(roster, row, me) {
  const { phase, round, bye, tables, amendments, next_round_at, format } = roster.contest;
  const own = roster.ranking.find(({ entrant }) => entrant === row.entrant);
  const place = own && roster.hasResults && { rank: own.rank, count: roster.ranking.length };
  if (phase === "over") return place ? [t("entry.finalPlace", place)] : [];
  if (row.why) return [t("entry.withdrawn"), t(WHY_WITHDRAWN[row.why])];
  if (!roster.isComplete(row)) {
    if (round === format.rounds) return [t("entry.closed")];
    return row.alone ? [t("entry.in"), t("entry.toBePaired")] : [t("entry.invitePartner"), t("entry.invitePartnerHow")];
  }
  const partner = row.players.find((player) => player !== me);
  const entered = partner ? t("entry.inWith", { name: roster.person(partner) }) : t("entry.in");
  const heading = place && !row.undrawn ? t("entry.place", place) : entered;
  if (phase !== "playing") return [heading, t(next_round_at ? "entry.stay" : "entry.stayForOrganiser")];
  if (row.undrawn) return [heading, round < format.rounds ? t("entry.late", { round: round + 1 }) : t("entry.closed")];
  if (bye === row.entrant) return [heading, t("entry.bye")];
  const replaced = amendments.some((each) => each.round === round && "replaces" in each && each.replaces === me);
  const playing = t("entry.othersPlaying", { count: tables.filter(({ over }) => !over).length });
  return [heading, replaced ? `${t("entry.replaced")} ${playing}` : playing];
}

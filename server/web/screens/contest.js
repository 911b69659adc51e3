// A contest's page for its players, and for anybody who looks on.
/** @import { Screen } from "../core/app.js" */
/** @import { Roster } from "../contest/roster.js" */
/** @import { TableCard } from "../contest/tables.js" */
import { progressText } from "../contest/own_contests.js";
import { askToWithdraw, OwnPart } from "../contest/own_part.js";
import { contestPage, paintNotice } from "../contest/page.js";
import { contestInvitation } from "../contest/sharing.js";
import { podium, Standings } from "../contest/standings.js";
import { RoundTables } from "../contest/tables.js";
import { formatText } from "../contest/words.js";
import { button, dialog, iconButton, pageHeader } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { settingsDialog } from "../dialogs/settings.js";
import { rulesDialog } from "../guide/guide.js";
import { stayAwake } from "../table/wake_lock.js";

/** @type {Screen} */
export default function contestScreen(app, signal, code) {
  return contestPage(app, signal, code, (first) => {
    const { contest } = first.contest;
    let roster = first;
    const share = () => dialog(t("contest.invite"), contestInvitation(app, first.contest));
    const header = pageHeader(app, "", [app.chat.button(), iconButton("share", t("contest.invite"), share)]);
    app.chat.follow(signal, contest);
    const [about, role, notice, winners, links] = [
      h("p", "about-contest"),
      h("div", { role: "status" }),
      h("div", { role: "status" }),
      h("div"),
      h("nav", "contest-links"),
    ];
    const [own, standings] = [new OwnPart(app), new Standings()];
    const tables = new RoundTables(app, (card) => tableLink(card, Boolean(roster.contest.you.room)));

    /** @param {Roster} now */
    const draw = (now) => {
      roster = now;
      const { name, phase, organisers, you, options } = roster.contest;
      header.querySelector("h1")?.replaceChildren(h("bdi", "", name));
      about.replaceChildren(h("b", "", progressText(roster.contest)), h("small", "", formatText(roster.contest)));
      paintNotice(notice, roster.contest.notice);
      paint(winners, phase === "over" && roster.ranking.slice(0, 3), () => phase === "over" && podium(roster));
      columns.classList.toggle("ranks-first", phase !== "playing");
      own.draw(roster);
      tables.draw(roster);
      standings.draw(roster);
      const organises = organisers.includes(app.client.me?.player ?? "");
      const mayWithdraw = roster.row(you.entrant)?.withdrawn === false && phase !== "over";
      paint(role, organises, () => organises && wayToDesk(contest));
      paint(links, mayWithdraw, () => [
        button(t("rules.title"), () => rulesDialog(options), { class: "button plain" }),
        button(t("settings.title"), () => settingsDialog(app), { class: "button plain" }),
        mayWithdraw && button(t("entry.withdraw"), () => askToWithdraw(app, roster), { class: "button plain" }),
      ]);
    };
    // A phone that has gone to sleep cannot be called to its table.
    stayAwake(signal);
    every(1000, signal, () => own.draw(roster));
    const columns = h("div", "columns", h("div", "", own.node, tables.node), h("div", "", standings.node, links));
    return { node: h("div", "page contest", header, about, role, notice, winners, columns), draw };
  });
}

/** @param {string} contest */
const wayToDesk = (contest) =>
  h(
    "p",
    "way-to-desk",
    h("b", "", t("entry.organising")),
    h("a", { class: "button", href: `#desk=${contest}` }, t("desk.title")),
  );

/** @param {TableCard} card @param {boolean} playing The reader has a table of their own to be at. */
function tableLink({ over, game, room, number, totals }, playing) {
  /** @param {string} address @param {string} label */
  const link = (address, label) =>
    h(
      "a",
      { class: "button", href: address, "aria-label": inRow([label, t("contest.table", { table: number })]) },
      label,
    );
  if (playing) return false;
  if (!over) return link(`#watch=${room}`, t("home.watch"));
  return game !== null && totals !== null && link(`#review=${game}`, t("review.title"));
}

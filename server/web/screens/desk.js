// The organiser's desk. Like every page of a contest, it is never sent a card.
/** @import { App, Screen } from "../core/app.js" */
/** @import { Contest } from "../contest/following.js" */
/** @import { Roster } from "../contest/roster.js" */
import { breakField, countField, MAX_ROUNDS, MAX_TITLE } from "../contest/format_fields.js";
import { NextStep } from "../contest/next_step.js";
import { progressText } from "../contest/own_contests.js";
import { act, contestPage, paintNotice } from "../contest/page.js";
import { People } from "../contest/people_tools.js";
import { contestInvitation } from "../contest/sharing.js";
import { Standings } from "../contest/standings.js";
import { tableDialog } from "../contest/table_tools.js";
import { RoundTables } from "../contest/tables.js";
import { textForm } from "../contest/text_form.js";
import { formatText } from "../contest/words.js";
import { button, confirm, dialog, iconButton, pageHeader, toggle } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { stayAwake } from "../table/wake_lock.js";

const MAX_NOTICE = 200;

/** @type {Screen} */
export default function deskScreen(app, signal, code) {
  return contestPage(app, signal, code, (first) => {
    const { contest } = first.contest;
    let roster = first;
    /** Keeps an open table's window up to date. @type {(() => unknown) | null} */
    let drawDialog = null;
    const header = pageHeader(app, "", [
      app.chat.button(),
      iconButton("sliders", t("desk.settings"), () => settings(app, roster.contest)),
    ]);
    app.chat.follow(signal, contest);
    const [about, notice, links] = [h("p", "about-contest"), h("div"), h("nav", "contest-links")];
    const invitation = h(
      "section",
      "paper invitation",
      h("h2", "", t("contest.invite")),
      contestInvitation(app, first.contest),
    );
    const [next, people, standings] = [new NextStep(app, first), new People(app), new Standings()];

    /** @param {number} round @param {number} number */
    const manage = (round, number) => {
      const drawTable = tableDialog(app, round, number);
      drawDialog = () => {
        const table = tables.table(round, number);
        if (table) drawTable(roster, table);
      };
      drawDialog();
    };
    const tables = new RoundTables(app, ({ number }, round) =>
      iconButton("menu", inRow([t("host.manage"), t("contest.table", { table: number })]), () => manage(round, number)),
    );

    /** @param {Roster} now */
    const draw = (now) => {
      roster = now;
      const { name, phase, organisers, you } = roster.contest;
      if (!organisers.includes(app.client.me?.player ?? "")) {
        app.replace(`contest=${contest}`);
        return app.show();
      }
      header.querySelector("h1")?.replaceChildren(h("bdi", "", name));
      const progress = inRow([t("desk.title"), progressText(roster.contest)]);
      about.replaceChildren(h("b", "", progress), h("small", "", formatText(roster.contest)));
      paintNotice(notice, roster.contest.notice);
      columns.classList.toggle("ranks-first", phase !== "playing");
      invitation.hidden = phase !== "entering";
      for (const part of [next, tables, people, standings]) part.draw(roster);
      standings.node.hidden = !roster.hasResults;
      drawDialog?.();
      const mayPlay = !you.entrant && roster.contest.round < roster.contest.format.rounds && phase !== "over";
      paint(links, [mayPlay, phase === "entering" || phase === "over"], () => [
        h("a", { class: "button", href: `#contest=${contest}` }, t(mayPlay ? "desk.playToo" : "desk.playersPage")),
        h("a", { class: "button", href: `#projector=${contest}`, target: "_blank" }, t("desk.projector")),
        button(t("desk.notice"), () => noticeDialog(app, roster.contest.notice)),
        !["entering", "over"].includes(phase) &&
          button(t("contest.invite"), () => dialog(t("contest.invite"), contestInvitation(app, first.contest))),
      ]);
    };
    stayAwake(signal);
    every(1000, signal, () => next.draw());
    const main = h("div", "", invitation, next.node, links, tables.node);
    const columns = h("div", "columns", main, h("div", "", standings.node, people.node));
    return { node: h("div", "page contest desk", header, about, notice, columns), draw };
  });
}

/** @param {App} app @param {string} notice */
function noticeDialog(app, notice) {
  /** @param {string} text */
  const post = async (text) => (await act(app, "contest_notice", { text })) && node.close();
  const node = dialog(
    t("desk.notice"),
    textForm(t("desk.noticeAbout"), notice, MAX_NOTICE, t("desk.post"), post),
    notice &&
      h(
        "div",
        "actions",
        button(t("desk.takeDown"), () => post("")),
      ),
  );
  node.querySelector("input")?.focus();
}

/** @param {App} app @param {Contest} contest */
function settings(app, { name, format, closed, phase, round }) {
  /** @param {{name?: string, rounds?: number, break?: number, closed?: boolean}} changes */
  const change = async (changes) => (await act(app, "contest_configure", changes)) || node.close();
  /** @param {string} typed */
  const rename = async (typed) => typed.trim() && (await change({ name: typed })) && node.close();
  const end = () => {
    node.close();
    confirm(t("desk.end"), t("desk.endWarning", { round }), t("desk.end"), () => change({ rounds: round }));
  };
  const node = dialog(
    t("desk.settings"),
    textForm(t("format.title"), name, MAX_TITLE, t("desk.save"), rename),
    phase !== "over" && [
      phase === "playing"
        ? h("small", "footnote", t("desk.roundsLater"))
        : countField(t("format.rounds"), round + 1, MAX_ROUNDS, format.rounds, (rounds) => change({ rounds })),
      breakField(format.break, (seconds) => change({ break: seconds })),
      toggle(t("desk.close"), closed, (on) => change({ closed: on }), t("desk.closeAbout")),
    ],
    phase === "between" && h("div", "actions", button(t("desk.end"), end)),
  );
}

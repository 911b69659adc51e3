// A contest on the club's screen. It pages by itself; the arrow keys turn the page, and the space bar holds it.
/** @import { App, Screen } from "../core/app.js" */
/** @import { Roster } from "../contest/roster.js" */
import { progressText } from "../contest/own_contests.js";
import { contestPage, paintNotice } from "../contest/page.js";
import { contestAddress, contestCode } from "../contest/sharing.js";
import { slides } from "../contest/slides.js";
import { breakText, formatText } from "../contest/words.js";
import { iconButton } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, num, t } from "../core/i18n.js";
import { every } from "../core/router.js";
import { qrCode, sharedAddress } from "../dialogs/invite.js";
import { stayAwake } from "../table/wake_lock.js";

const SLIDE_TIME = 9000;

/** @type {Screen} */
export default function projectorScreen(app, signal, code) {
  return contestPage(app, signal, code, (first) => {
    let [roster, shown, turnedAt, held] = [first, 0, Date.now(), false];
    const [name, progress, title, counter] = [h("h1"), h("p", "progress"), h("h2"), h("span")];
    const [slide, notice, door] = [h("div", "slide"), h("div"), doorPanel(app, first.contest)];

    /** @param {Roster} now */
    const draw = (now) => {
      const { contest } = now;
      if (contest.phase !== roster.contest.phase || contest.round !== roster.contest.round)
        [shown, turnedAt] = [0, Date.now()];
      roster = now;
      const all = slides(roster);
      const place = ((shown % all.length) + all.length) % all.length;
      name.replaceChildren(h("bdi", "", contest.name));
      const usual = contest.phase === "entering" ? formatText(contest) : progressText(contest);
      progress.textContent = breakText(contest, app.client.now()) || usual;
      door.hidden = contest.phase !== "entering";
      title.textContent = all[place].title;
      counter.textContent = inRow([
        all.length > 1 && `${num(place + 1)} / ${num(all.length)}`,
        held && t("contest.paused"),
      ]);
      paint(slide, [all[place].title, all[place].inputs], all[place].build);
      paintNotice(notice, contest.notice);
    };
    /** @param {number} by */
    const turn = (by) => {
      [shown, turnedAt] = [shown + by, Date.now()];
      draw(roster);
    };
    const hold = () => {
      held = !held;
      turn(0);
    };
    /** @param {KeyboardEvent} event */
    const onKey = ({ key, target }) => {
      const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
      if (by) turn(by);
      else if (key === " " && !(target instanceof HTMLButtonElement)) hold();
    };
    document.addEventListener("keydown", onKey, { signal });
    every(1000, signal, () => (!held && Date.now() - turnedAt >= SLIDE_TIME ? turn(1) : draw(roster)));
    stayAwake(signal);

    // A browser may refuse, and the page is then as it was.
    const fill = () =>
      (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
        () => {},
      );
    const tools = h(
      "nav",
      "",
      iconButton("back", t("app.home"), () => app.go("")),
      iconButton("pause", t("projector.hold"), hold),
      iconButton("forward", t("projector.next"), () => turn(1)),
      document.fullscreenEnabled && iconButton("expand", t("projector.fullScreen"), fill),
    );
    const main = h("section", "", h("header", "", title, tools, counter), slide);
    return {
      node: h("div", "projector", h("header", "", name, progress), h("div", "stage", door, main), notice),
      draw,
    };
  });
}

/** How to get in, for a room full of people. @param {App} app @param {Roster["contest"]} contest */
function doorPanel(app, contest) {
  const code = contest.contest;
  const base = app.client.me && sharedAddress(app.client.me);
  if (!base) {
    const command = h("code", { dir: "ltr" }, "belote serve --host 0.0.0.0");
    return h("aside", "paper", contestCode(code), h("p", "", t("invite.loopback")), command);
  }
  const site = h("b", { class: "site", dir: "ltr" }, base.replace(/^https:\/\/|\/$/g, ""));
  return h("aside", "paper", qrCode(app, `${base}#${contestAddress(contest)}`), site, contestCode(code));
}

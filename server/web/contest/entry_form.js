// Giving a name and entering: alone, as a new pair, as somebody's partner, or as a helper.
/** @import { App } from "../core/app.js" */
/** @import { Roster } from "./roster.js" */
import { button, field } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { route } from "../core/router.js";
import { act } from "./page.js";

/** The pair whose invite is in the page's address, while it lacks a partner. @param {Roster} roster */
export function invitingPair(roster) {
  const { pair, invite } = route().params;
  const row = roster.row(pair);
  const open = row && !row.withdrawn && !roster.isComplete(row) && row.entrant !== roster.contest.you.entrant;
  return open && invite ? { entrant: row.entrant, invite, name: roster.person(row.players[0]) } : null;
}

export class EntryForm {
  #name = h("input", { type: "text", dir: "auto", required: true, maxlength: 48, autocomplete: "nickname" });
  #ways = h("div", "stack");
  /** What Enter in the name's field does. @type {() => void} */
  #main = () => {};
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#name.value = app.prefs.get("name");
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#main();
    };
    this.node = h("form", { class: "entry-form", onsubmit }, field(t("settings.name"), this.#name), this.#ways);
  }

  /** @param {Roster} roster @param {boolean} mayEnter @param {boolean} mayHelp */
  draw(roster, mayEnter, mayHelp) {
    const inviter = invitingPair(roster);
    const help = this.#named(() => act(this.#app, "contest_help", {}));
    /** @param {{entrant?: string, invite?: string, alone?: boolean}} fields */
    const enter = (fields) => this.#named(() => act(this.#app, "contest_enter", fields));
    const first = inviter ? { entrant: inviter.entrant, invite: inviter.invite } : {};
    const label = inviter
      ? t("entry.joinPair", { name: inviter.name })
      : t(roster.melee ? "entry.enter" : "entry.withPartner");
    this.#main = mayEnter ? enter(first) : help;
    this.node.hidden = !mayEnter && !mayHelp;
    paint(this.#ways, [label, mayEnter, mayHelp], () => [
      mayEnter && h("button", "button primary", label),
      mayEnter && !roster.melee && !inviter && button(t("entry.alone"), enter({ alone: true })),
      mayHelp && button(t("entry.help"), help, { class: "button plain" }),
    ]);
  }

  /** Others must be able to tell who it is, so a name comes first. @param {() => Promise<unknown>} proceed */
  #named(proceed) {
    return async () => {
      const { client, prefs } = this.#app;
      this.#name.value = this.#name.value.trim();
      if (!this.#name.reportValidity()) return;
      const typed = this.#name.value;
      if (typed === prefs.get("name") || (await this.#app.attempt(client.rename(typed).then(() => true))))
        await proceed();
    };
  }
}

// What a host can do about a player between games: move them, free their seat, ban them, and lift a ban.
/** @import { App } from "../core/app.js" */
/** @import { Person, Snapshot } from "../net/types.js" */
import { button, confirm, dialog } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { inRow, isolate, t } from "../core/i18n.js";
import { nameAt, nameLabel, nameOf, programNote } from "../core/wording.js";
import { Refusal } from "../net/socket.js";

/** @param {App} app @param {Snapshot} state @param {number} seat A person's. @param {Bans} bans */
export function playerDialog(app, state, seat, bans) {
  const player = /** @type {string} */ (state.seats[seat].player);
  const name = nameAt(state, seat);
  /** @param {string} label @param {() => unknown} act */
  const item = (label, act) =>
    button(label, () => {
      node.close();
      act();
    });
  /** @param {number} other */
  const moveLabel = (other) => {
    const there = state.seats[other];
    if (other === state.seat) return t("host.swapWithMe");
    if (there.player && !there.left) return t("host.swapWith", { name: nameAt(state, other) });
    return t("host.moveTo", { seat: other + 1, team: (other % 2) + 1 });
  };
  const moves = state.seats
    .filter((other) => other.seat !== seat)
    .map((other) => item(moveLabel(other.seat), () => app.send("place", { player, seat: other.seat })));
  const bansAll = state.seats[seat].program && state.settings.visibility === "public";
  const warning = t(bansAll ? "host.banProgramWarning" : "host.banWarning");
  const ban = () => confirm(t("host.banTitle", { name }), warning, t("host.ban"), () => bans.add(player));
  const node = dialog(
    name,
    h(
      "div",
      "menu",
      moves,
      item(t("host.unseat"), () => app.send("unseat", { player })),
      item(t("host.ban"), ban),
    ),
  );
}

/** The people whom the host keeps out. The hub tells only the host, and only when asked. */
export class Bans {
  node = h("ul", { class: "bans", "aria-label": t("host.banned") });
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {string} player */
  async add(player) {
    if (await this.#app.send("remove", { player })) await this.refresh();
  }

  async refresh() {
    try {
      const { players } = await this.#app.client.ask("bans");
      paint(this.node, players, () => players.map((person) => this.#row(players, person)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** @param {Person[]} banned @param {Person} person */
  #row(banned, person) {
    const company = { seats: [...(this.#app.client.state?.seats ?? []), ...banned] };
    const lift = async () => (await this.#app.send("unban", { player: person.player })) && this.refresh();
    const label = `${t("host.unban")}: ${isolate(nameOf(company, person))}`;
    return h(
      "li",
      "",
      h("span", "", nameLabel(company, person), h("small", "", inRow([programNote(person), t("host.banned")]))),
      button(t("host.unban"), lift, { "aria-label": label }),
    );
  }
}

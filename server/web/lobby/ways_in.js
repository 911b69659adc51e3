// What a door offers: a seat, a request for one, or a place to watch from.
/** @import { App } from "../core/app.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Listing } from "../net/types.js" */
import { button, primary } from "../core/controls.js";
import { h, paint } from "../core/dom.js";
import { withoutDefaults } from "../core/games.js";
import { t } from "../core/i18n.js";
import { nameAt } from "../core/wording.js";
import { allows } from "../net/allows.js";

/** Whether a newcomer can have a seat between two deals of this game. @param {Listing} table */
const seatsLatecomers = ({ phase, ranked, seats, queued = 0 }) =>
  phase === "playing" && !ranked && seats.filter((seat) => seat.bot || seat.left).length > queued;

/** Quick play keeps people and programs apart. @param {Listing} table @param {boolean} [program] Whether the reader is one. */
export const isForOthers = (table, program = false) =>
  allows(table, "quick") && (table.unranked === "program") !== program;

export class WaysIn {
  node = h("div", "stack");
  /** @type {"knock" | "reserve" | null} */
  #asked = null;
  #refused = false;
  /** @type {Listing | null} */
  #table = null;
  #app;
  #lookAgain;

  /** @param {App} app @param {AbortSignal} signal @param {() => unknown} lookAgain */
  constructor(app, signal, lookAgain) {
    this.#app = app;
    this.#lookAgain = lookAgain;
    app.client.listen({ frame: (frame) => frame.type === "verdict" && this.#hear(frame.accepted) }, signal);
    signal.addEventListener("abort", () => this.#asked && !app.client.inside && app.client.leave());
  }

  /** Whether it offers a seat. @param {Listing | null} table */
  draw(table = this.#table) {
    this.#table = table;
    if (!table) return false;
    const seats = this.#asked ? [] : this.#seatOffers(table);
    const { totals: _, ...steady } = table;
    paint(this.node, [steady, this.#asked, this.#refused], () =>
      this.#asked ? this.#waiting(table) : this.#offers(table, seats),
    );
    return seats.some((offer) => offer instanceof HTMLButtonElement);
  }

  /** @param {Listing} table @param {HTMLElement[]} seats */
  #offers(table, seats) {
    const app = this.#app;
    const main = seats.some((offer) => offer.classList.contains("primary")) ? button : primary;
    const watch = table.watchable && main(t("home.watch"), () => this.#enter("watch", { room: table.room }));
    const elsewhere = allows(table, "quick") && table.free === 0;
    const { fixture } = table;
    return [
      fixture && button(t("fixture.standings"), () => app.go(`contest=${fixture.contest}`)),
      this.#refused && h("p", { role: "alert" }, t("door.refused")),
      ...seats,
      watch,
      elsewhere && button(t("door.newTable"), () => app.enter("quick", { options: withoutDefaults(table.options) })),
    ];
  }

  /** @param {Listing} table @returns {HTMLElement[]} */
  #seatOffers(table) {
    const { room, terms, phase } = table;
    const sit = () => this.#enter("join", { room, terms });
    if (table.fixture && phase === "over") return [];
    const me = this.#app.client.me?.player;
    if (table.seats.some((seat) => seat.player === me)) return [primary(t("door.takeBack"), sit)];
    if (isForOthers(table, this.#app.client.me?.program)) return [h("p", "", t("door.apart"))];
    if (table.free > 0) return [primary(t("door.play"), sit)];
    if (allows(table, "reserve")) {
      const label = t(seatsLatecomers(table) ? "door.nextDeal" : phase === "playing" ? "door.nextGame" : "door.queue");
      return [primary(label, () => this.#reserve(table))];
    }
    const vacant = table.seats.filter((seat) => seat.bot || !seat.online || seat.stand_in);
    if (!allows(table, "knock") || phase !== "playing" || vacant.length === 0) return [h("p", "", t("door.noSeat"))];
    if (table.attended === false) return [h("p", "", t("door.unattended"))];
    return vacant.map(({ seat }) =>
      button(t("door.knock", { name: nameAt(table, seat) }), () => this.#ask("knock", { room, seat })),
    );
  }

  /** @param {Listing} table @returns {Child} */
  #waiting(table) {
    const knocking = table.attended === false ? "door.unattended" : "door.knocking";
    const withdraw = () => {
      this.#app.client.leave();
      this.#asked = null;
      this.#lookAgain();
    };
    return [
      h("p", { role: "status", class: "pulse" }, t(this.#asked === "knock" ? knocking : "door.queued")),
      button(t("app.cancel"), withdraw),
    ];
  }

  /** The room's screen follows the client in. @template {"join" | "watch"} K @param {K} type @param {import("../core/types.js").Fields<K>} fields */
  async #enter(type, fields) {
    const state = await this.#app.attempt(this.#app.client.enter(type, fields));
    if (!state) this.#lookAgain();
    return state;
  }

  /** Whoever waits for a seat watches meanwhile, if they may. @param {Listing} table */
  async #reserve({ room, terms, watchable }) {
    if (!watchable) await this.#ask("reserve", { room, terms });
    else if (await this.#enter("watch", { room })) await this.#app.send("reserve", { room, terms });
  }

  /** @template {"knock" | "reserve"} K @param {K} type @param {import("../core/types.js").Fields<K>} fields */
  async #ask(type, fields) {
    this.#asked = type;
    this.#refused = false;
    this.draw();
    if (!(await this.#app.send(type, fields))) this.#asked = null;
    this.#lookAgain();
  }

  /** @param {boolean} accepted */
  #hear(accepted) {
    if (accepted) return;
    this.#refused = this.#asked === "knock";
    this.#asked = null;
    this.#lookAgain();
  }
}

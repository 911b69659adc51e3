// Gives each portrait on the page the face that its player has chosen, wherever it was drawn.
/** @import { Client } from "../net/client.js" */
import { drawFace, givenFace } from "../art/avatar.js";

const BATCH = 64;
/** Milliseconds for which an answer is trusted. A change at the reader's own table is told at once. */
const FRESH_FOR = 60_000;

export class Faces {
  /** @type {Map<string, {face: number | null, asked: number}>} */
  #known = new Map();
  #portraits = /** @type {HTMLCollectionOf<HTMLElement>} */ (document.getElementsByClassName("avatar"));
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    new MutationObserver(() => this.#draw()).observe(document.body, { childList: true, subtree: true });
    client.listen({
      events: (events) => {
        for (const event of events) if (event.event === "face") this.#learn(event.player, event.face);
      },
    });
  }

  /** @param {string} player */
  of(player) {
    return this.#known.get(player)?.face ?? givenFace(player);
  }

  /** @param {number | null} face */
  async choose(face) {
    await this.#client.ask("choose_face", { face }, () => true);
    if (this.#client.me) this.#learn(this.#client.me.player, face);
  }

  /** @param {string} player @param {number | null} face */
  #learn(player, face) {
    this.#known.set(player, { face, asked: Date.now() });
    this.#draw();
  }

  #draw() {
    const wanted = [];
    for (const portrait of this.#portraits) {
      const { player, seen } = portrait.dataset;
      if (!player) continue;
      const { face = null, asked = 0 } = this.#known.get(player) ?? {};
      if (!seen && Date.now() - asked > FRESH_FOR) {
        this.#known.set(player, { face, asked: Date.now() });
        wanted.push(player);
      }
      portrait.dataset.seen = "yes";
      drawFace(portrait, this.of(player));
    }
    while (wanted.length) this.#ask(wanted.splice(0, BATCH));
  }

  /** @param {string[]} players */
  async #ask(players) {
    const reply = await this.#client.ask("faces", { players }, () => true).catch(() => null);
    if (!reply) return;
    for (const player of players) this.#known.set(player, { face: reply.faces[player] ?? null, asked: Date.now() });
    this.#draw();
  }
}

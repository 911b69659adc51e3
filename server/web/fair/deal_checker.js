// This browser's part in fair deals: it offers a nonce, and notes what it is shown.
/** @import { Client } from "../net/client.js" */
/** @import { FairnessFacts, Snapshot } from "../net/types.js" */
/** @import { Note, Notebook } from "./notebook.js" */

import { allPlays } from "../core/moves.js";
import { allows } from "../net/allows.js";
import { fold } from "../net/fold.js";
import { hex } from "./sha256.js";
import { promise } from "./shuffle.js";

// The events after which the cards are noted. Not `room`: a rematch names the new game in one such event and clears
// the old cards only in the next, so they would be noted under the wrong game.
const SHOW_CARDS = ["deal", "contract", "card", "score"];

/** @param {Client} client @param {Notebook} notebook */
export function followDeals(client, notebook) {
  /** Folded here event by event, since one frame can hold the end of a deal and the next. @type {Snapshot} */
  let state;
  let sent = "";

  /** @param {boolean} noteCards */
  const update = (noteCards) => {
    const { game, fairness } = state;
    if (!game || !fairness) return;
    // A commitment first seen after the game proves nothing.
    const note = notebook.read(game) ?? (state.phase === "playing" && begin(state, fairness, notebook));
    if (!note) return;
    if (noteCards) observe(note, state);
    const request = nextRequest(note, state.seat, fairness);
    notebook.write(game, note);
    if (!request || sent === `${game} ${request.type}`) return;
    sent = `${game} ${request.type}`;
    // A refusal leaves our nonce out, and the check at the end says so.
    client.ask(request.type, { ...request, game }).catch(() => {});
  };

  client.listen({
    snapshot: (fresh) => {
      [state, sent] = [fresh, ""];
      update(true);
    },
    events: (events) => {
      for (const event of events) {
        state = fold(state, event);
        const shown = SHOW_CARDS.includes(event.event);
        if (shown || event.event === "room") update(shown);
      }
    },
  });
}

/** @param {Snapshot} state @param {FairnessFacts} fairness @param {Notebook} notebook @returns {Note} */
function begin(state, { label, commitment, seats }, notebook) {
  const { room, day, options } = state;
  // Only a Daily is verified without our nonce, so `allows` alone is not believed: the page must be showing
  // the game as that day's Daily, and the hub must have committed to it as such.
  const daily = !allows(state, "own_secret") && Boolean(day) && label === `daily-${day}`;
  const before = notebook.latestIn(room);
  // A hub that drops a game after seeing our nonce gets to choose between two shuffles.
  const begunAgain = Boolean(before?.promises && !before.played);
  const blank = { nonce: null, promises: null, sights: [], played: false };
  return { room, daily, commitment, seats, options, begunAgain, ...blank };
}

/**
 * The promise or the nonce, if one is due.
 * @param {Note} note @param {number | null} seat @param {FairnessFacts} fairness
 * @returns {{type: "promise", hash: string} | {type: "nonce", nonce: string} | null}
 */
function nextRequest(note, seat, { stage, expected, promises }) {
  if (seat === null) return null;
  if (stage === "promising" && expected?.includes(seat)) {
    note.nonce ??= hex(crypto.getRandomValues(new Uint8Array(16)));
    return { type: "promise", hash: promise(note.nonce) };
  }
  if (stage !== "revealing" || !note.nonce || promises[seat] !== promise(note.nonce)) return null;
  note.promises ??= promises;
  return { type: "nonce", nonce: note.nonce };
}

/** Notes every card that is visible, with the seat that held it. @param {Note} note @param {Snapshot} state */
function observe(note, { deal, sheet, seat, hand }) {
  if (!deal) return;
  note.played ||= sheet.length > 0;
  // A deal's `number` runs on across rematches.
  const index = sheet.length - Number(sheet.at(-1)?.number === deal.number);
  const { dealer, upcard, taker } = deal;
  let seen = note.sights.find(
    (old) => old.index === index && old.dealer === dealer && old.upcard === upcard && old.taker === taker,
  );
  if (!seen) {
    seen = { index, dealer, upcard, taker, cards: [[], [], [], []] };
    note.sights.push(seen);
  }
  const shown = [...allPlays(deal), ...(seat === null ? [] : hand.map((card) => ({ seat, card })))];
  for (const { seat, card } of shown) if (!seen.cards[seat].includes(card)) seen.cards[seat].push(card);
}

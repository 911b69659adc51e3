// This browser's part in fair deals: it offers a nonce, and notes what it is shown.
/** @import { Client } from "../net/client.js" */
/** @import { FairnessFacts, Snapshot } from "../net/types.js" */
/** @import { Note, Notebook } from "./notebook.js" */

import { allPlays } from "../core/moves.js";
import { allows } from "../net/allows.js";
import { fold } from "../net/fold.js";
import { DroppedGames } from "./dropped_games.js";
import { hex } from "./sha256.js";
import { promise } from "./shuffle.js";

// After these the cards are noted. Not after `room`: a rematch names the new game in one such event and clears
// the old cards only in the next, so they would be noted under the wrong game.
const SHOW_CARDS = ["snapshot", "deal", "contract", "card", "score"];
const ASK_FOR_A_GAME = ["rematch", "start"];

/** @param {Client} client @param {Notebook} notebook */
export function followDeals(client, notebook) {
  const dropped = new DroppedGames(notebook);
  /** Folded here event by event, since one frame can hold the end of a deal and the next. @type {Snapshot | null} */
  let state = null;
  /** The player has asked to enter a room, so the next snapshot may be of another. */
  let entering = false;
  /** Since the last snapshot, after which the hub may have lost them. @type {Set<string>} */
  const sent = new Set();

  /** @param {Snapshot} state @param {string} cause An event's name, or "snapshot". */
  const update = (state, cause) => {
    const { game, fairness, phase } = state;
    if (!game || !fairness) return;
    const secret = allows(state, "own_secret") && fairness.secret;
    const note = notebook.read(game) ?? ((phase === "playing" || secret) && begin(state, fairness, cause));
    if (!note) return;
    if (secret) note.secret = secret;
    // A commitment first seen after the game proves nothing, so neither would its cards.
    if (SHOW_CARDS.includes(cause) && (phase === "playing" || note.sights.length > 0)) observe(note, state);
    const requests = phase === "playing" ? [leakedSecret(note), nextRequest(note, state.seat, fairness)] : [];
    dropped.shown(game, note, state);
    notebook.write(game, note);
    for (const request of requests) {
      if (!request || sent.has(`${game} ${request.type}`)) continue;
      sent.add(`${game} ${request.type}`);
      // A refusal leaves our nonce out, and the check at the end says so. An older hub refuses `show_secret`.
      client.ask(request.type, { ...request, game }).catch(() => {});
    }
  };

  client.listen({
    snapshot: (fresh) => {
      if (state && state.room !== fresh.room) {
        if (entering) dropped.left(state);
        else dropped.takenFrom(state.room);
      }
      [state, entering] = [fresh, false];
      sent.clear();
      update(state, "snapshot");
    },
    events: (events) => {
      for (const event of events) {
        if (!state) return;
        state = fold(state, event);
        if ([...SHOW_CARDS, "room", "game_over"].includes(event.event)) update(state, event.event);
      }
    },
    ejected: (reason) => {
      // A player can lose a seat by being away, or take it to another device. Neither is the hub's doing.
      if (state && reason !== "replaced" && !notebook.read(state.game)?.moved) dropped.takenFrom(state.room);
      state = null;
    },
    asked: (type, { room, on }) => {
      const leaving = type === "leave" || type === "give_up";
      entering ||= !client.state;
      if (leaving && room && room !== state?.room) dropped.gaveUp(room);
      else if (state && (leaving || (state.phase === "over" && ASK_FOR_A_GAME.includes(type)))) dropped.left(state);
      else if (state?.game && (type === "move" || (type === "concede" && state.phase === "playing"))) {
        const note = notebook.read(state.game);
        const done = type === "move" ? { moved: true } : { conceded: on !== false };
        if (note) notebook.write(state.game, { ...note, ...done });
      }
    },
  });
}

/** @param {Snapshot} state @param {FairnessFacts} fairness @param {string} cause @returns {Note} */
function begin(state, { label, commitment, seats }, cause) {
  const { room, day } = state;
  const options = state.phase === "playing" ? state.options : null;
  // Only a Daily is verified without our nonce, so `allows` alone is not believed: the page must be showing
  // the game as that day's Daily, and the hub must have committed to it as such.
  const daily = !allows(state, "own_secret") && Boolean(day) && label === `daily-${day}`;
  const seated = state.seat !== null && (cause !== "snapshot" || !state.deal);
  const blank = { nonce: null, promises: null, sights: [], played: false, begunAgain: false };
  return { room, daily, commitment, seats, options, seated, ...blank };
}

/**
 * A game in play whose secret is out, because the hub's store went back, must not stay ranked.
 * @param {Note} note @returns {{type: "show_secret", secret: string} | null}
 */
const leakedSecret = ({ secret }) => (secret ? { type: "show_secret", secret } : null);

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
  if (note.options?.thrown_in === "same_dealer") {
    // What was seen of an earlier deal stands, or the hub could choose the dealer by telling it differently.
    note.passed = sheet.map(({ outcome }, i) => (i < index ? note.passed?.[i] : undefined) ?? outcome === "passed");
  }
  const thrownIn = note.passed?.slice(0, index).filter(Boolean).length;
  let seen = note.sights.find(
    (old) => old.index === index && old.dealer === dealer && old.upcard === upcard && old.taker === taker,
  );
  if (!seen) {
    seen = { index, thrownIn, dealer, upcard, taker, cards: [[], [], [], []] };
    note.sights.push(seen);
  }
  const shown = [...allPlays(deal), ...(seat === null ? [] : hand.map((card) => ({ seat, card })))];
  for (const { seat, card } of shown) if (!seen.cards[seat].includes(card)) seen.cards[seat].push(card);
}

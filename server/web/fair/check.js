// Whether a game's deals follow from its proof: by what this browser saw, by the game's record, or by both.
/** @import { GameRecord, ProofFacts } from "../net/types.js" */
/** @import { Note } from "./notebook.js" */
import { commitment, dealMatches, firstDealer, gameSeed, promise, shuffledDeck } from "./shuffle.js";

/**
 * Each finding's status. An honest hub can leave a game `unproven`; `failed` is a contradiction.
 * The statuses between those and `verified` say that nothing is amiss in the little that could be checked here.
 */
const FINDINGS = /** @type {const} */ ({
  yours: "verified",
  daily: "verified",
  record: "consistent",
  noPart: "matching",
  dayOpen: "pending",
  unseen: "unchecked",
  noSecret: "unproven",
  missingNonce: "unproven",
  notYours: "unproven",
  begunAgain: "unproven",
  malformed: "failed",
  otherCommitment: "failed",
  otherSecret: "failed",
  otherPromises: "failed",
  otherNonce: "failed",
  otherCards: "failed",
});

/** @typedef {{finding: keyof typeof FINDINGS, status: string, deal?: number, proof: ProofFacts, note: Note | null}} CheckResult */

// No `|` in a field: it is the separator in the hashed text, so two different proofs could have one hash.
const FIELD = /^[ -{}~]{1,256}$/;
const NONCE = /^[0-9a-f]{32,64}$/;

/** @param {ProofFacts} proof @param {Note | null} note @param {GameRecord} [record] @returns {CheckResult} */
export function check(proof, note, record) {
  /** @param {CheckResult["finding"]} finding @param {number} [deal] */
  const found = (finding, deal) => ({ finding, status: FINDINGS[finding], deal, proof, note });
  const { label, seats, promises, nonces, secret } = proof;
  const daily = note?.daily ?? String(label).startsWith("daily-");
  if (note && (proof.commitment !== note.commitment || `${seats}` !== `${note.seats}`)) return found("otherCommitment");
  if (!secret) return found(daily ? "dayOpen" : "noSecret");
  if (!wellFormed(proof)) return found("malformed");
  if (note?.promises && `${promises}` !== `${note.promises}`) return found("otherPromises");
  for (const source of [note, record]) {
    if (source?.options && commitment(label, source.options, seats, secret) !== proof.commitment)
      return found("otherSecret");
  }
  for (const [seat, nonce] of nonces.entries()) {
    const barred = daily || seats[seat] === "bot";
    if ((barred && promises[seat]) || (nonce && promise(nonce) !== promises[seat])) return found("otherNonce");
  }
  const seed = gameSeed(secret, nonces);
  const options = note?.options;
  const altered = Math.min(
    (options && note.sights.find((seen) => !dealMatches(seed, options, seen))?.index) ?? Infinity,
    record ? firstAlteredDeck(seed, record) : Infinity,
  );
  if (altered < Infinity) return found("otherCards", altered + 1);
  if (promises.some((promised, seat) => promised && !nonces[seat])) return found("missingNonce");
  if (!note?.sights.length) return found(record ? "record" : "unseen");
  if (daily) return found("daily");
  if (!note.promises) return found(note.nonce || note.seated ? "notYours" : "noPart");
  return found(note.begunAgain ? "begunAgain" : "yours");
}

/** @param {ProofFacts} proof */
const wellFormed = ({ label, seats, promises, nonces, secret }) =>
  [seats, promises, nonces].every((list) => Array.isArray(list) && list.length === 4) &&
  [label, secret, ...seats].every((field) => typeof field === "string" && FIELD.test(field)) &&
  [...promises, ...nonces].every((field) => field === null || (typeof field === "string" && NONCE.test(field)));

/** @param {string} seed @param {GameRecord} record */
function firstAlteredDeck(seed, { first_dealer, deals }) {
  if (first_dealer !== firstDealer(seed)) return 0;
  const index = deals.findIndex(({ deck }, i) => deck !== shuffledDeck(seed, i).join(" "));
  return index < 0 ? Infinity : index;
}

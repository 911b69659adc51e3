// Made from the Python rules by scripts/generate. Do not edit.
/** @import { GameOptions } from "../net/types.js" */

/** @typedef {{trump: boolean, ranks: string, points: number[]}} SuitOrder One suit, from strongest to weakest. */

/** Each suit's order under each trump, and under "none" during the bidding. @type {Record<string, Record<string, SuitOrder>>} */
export const CONTRACTS = {
  "none": {
    "S": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "H": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "D": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "C": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
  },
  "S": {
    "S": {"trump": true, "ranks": "J9ATKQ87", "points": [20, 14, 11, 10, 4, 3, 0, 0]},
    "H": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "D": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "C": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
  },
  "H": {
    "S": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "H": {"trump": true, "ranks": "J9ATKQ87", "points": [20, 14, 11, 10, 4, 3, 0, 0]},
    "D": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "C": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
  },
  "D": {
    "S": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "H": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "D": {"trump": true, "ranks": "J9ATKQ87", "points": [20, 14, 11, 10, 4, 3, 0, 0]},
    "C": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
  },
  "C": {
    "S": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "H": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "D": {"trump": false, "ranks": "ATKQJ987", "points": [11, 10, 4, 3, 2, 0, 0, 0]},
    "C": {"trump": true, "ranks": "J9ATKQ87", "points": [20, 14, 11, 10, 4, 3, 0, 0]},
  },
};

/** What each bid means. Any other move is a card. @type {Record<string, {kind: string, trump: string | null} | undefined>} */
export const BIDS = {
  "pass": {"kind": "pass", "trump": null},
  "take:S": {"kind": "take", "trump": "S"},
  "take:H": {"kind": "take", "trump": "H"},
  "take:D": {"kind": "take", "trump": "D"},
  "take:C": {"kind": "take", "trump": "C"},
};

/** How many cards a seat holds during the bidding, and as play begins. @type {{bidding: number, playing: number}} */
export const HAND_SIZES = {"bidding": 5, "playing": 8};

/** An example of each declaration. @type {Record<string, {cards: string[], points: number}>} */
export const DECLARATIONS = {
  "fourJacks": {"cards": ["JS", "JH", "JC", "JD"], "points": 200},
  "fourNines": {"cards": ["9S", "9H", "9C", "9D"], "points": 150},
  "fourOthers": {"cards": ["AS", "AH", "AC", "AD"], "points": 100},
  "cent": {"cards": ["TC", "JC", "QC", "KC", "AC"], "points": 100},
  "cinquante": {"cards": ["9D", "TD", "JD", "QD"], "points": 50},
  "tierce": {"cards": ["7S", "8S", "9S"], "points": 20},
};

/** The options of each game. @type {Record<string, GameOptions>} */
export const PRESETS = {
  "Belote": {"target": 1000, "declarations": true, "tie": "litige", "undertrump": true},
};

/** The values of the option `tie`. @type {GameOptions["tie"][]} */
export const TIES = ["litige", "made", "dedans"];

/** The targets of a ranked game. @type {number[]} */
export const RANKED_TARGETS = [1000, 1500];

/** The bots' levels, weakest first. @type {string[]} */
export const LEVELS = ["random", "beginner", "basic", "expert"];

// Made from the Python rules by scripts/generate. Do not edit.
/** @import { GameOptions } from "../net/types.js" */

/** @typedef {{trump: boolean, ranks: string, points: number[]}} SuitOrder One suit, from strongest to weakest. */
/** @typedef {{kind: string, trump: string | null, value?: number, multiplier?: number}} BidMeaning */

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
  "NT": {
    "S": {"trump": false, "ranks": "ATKQJ987", "points": [19, 10, 4, 3, 2, 0, 0, 0]},
    "H": {"trump": false, "ranks": "ATKQJ987", "points": [19, 10, 4, 3, 2, 0, 0, 0]},
    "D": {"trump": false, "ranks": "ATKQJ987", "points": [19, 10, 4, 3, 2, 0, 0, 0]},
    "C": {"trump": false, "ranks": "ATKQJ987", "points": [19, 10, 4, 3, 2, 0, 0, 0]},
  },
  "AT": {
    "S": {"trump": true, "ranks": "J9ATKQ87", "points": [13, 9, 6, 5, 3, 2, 0, 0]},
    "H": {"trump": true, "ranks": "J9ATKQ87", "points": [13, 9, 6, 5, 3, 2, 0, 0]},
    "D": {"trump": true, "ranks": "J9ATKQ87", "points": [13, 9, 6, 5, 3, 2, 0, 0]},
    "C": {"trump": true, "ranks": "J9ATKQ87", "points": [13, 9, 6, 5, 3, 2, 0, 0]},
  },
};

/** What each bid means. Any other move is a card. @type {Record<string, BidMeaning | undefined>} */
export const BIDS = {
  "pass": {"kind": "pass", "trump": null},
  "double": {"kind": "double", "trump": null, "multiplier": 2},
  "redouble": {"kind": "redouble", "trump": null, "multiplier": 4},
  "take:S": {"kind": "take", "trump": "S"},
  "take:H": {"kind": "take", "trump": "H"},
  "take:D": {"kind": "take", "trump": "D"},
  "take:C": {"kind": "take", "trump": "C"},
  "take:NT": {"kind": "take", "trump": "NT"},
  "take:AT": {"kind": "take", "trump": "AT"},
  "bid:80:S": {"kind": "bid", "trump": "S", "value": 80},
  "bid:80:H": {"kind": "bid", "trump": "H", "value": 80},
  "bid:80:D": {"kind": "bid", "trump": "D", "value": 80},
  "bid:80:C": {"kind": "bid", "trump": "C", "value": 80},
  "bid:80:NT": {"kind": "bid", "trump": "NT", "value": 80},
  "bid:80:AT": {"kind": "bid", "trump": "AT", "value": 80},
  "bid:90:S": {"kind": "bid", "trump": "S", "value": 90},
  "bid:90:H": {"kind": "bid", "trump": "H", "value": 90},
  "bid:90:D": {"kind": "bid", "trump": "D", "value": 90},
  "bid:90:C": {"kind": "bid", "trump": "C", "value": 90},
  "bid:90:NT": {"kind": "bid", "trump": "NT", "value": 90},
  "bid:90:AT": {"kind": "bid", "trump": "AT", "value": 90},
  "bid:100:S": {"kind": "bid", "trump": "S", "value": 100},
  "bid:100:H": {"kind": "bid", "trump": "H", "value": 100},
  "bid:100:D": {"kind": "bid", "trump": "D", "value": 100},
  "bid:100:C": {"kind": "bid", "trump": "C", "value": 100},
  "bid:100:NT": {"kind": "bid", "trump": "NT", "value": 100},
  "bid:100:AT": {"kind": "bid", "trump": "AT", "value": 100},
  "bid:110:S": {"kind": "bid", "trump": "S", "value": 110},
  "bid:110:H": {"kind": "bid", "trump": "H", "value": 110},
  "bid:110:D": {"kind": "bid", "trump": "D", "value": 110},
  "bid:110:C": {"kind": "bid", "trump": "C", "value": 110},
  "bid:110:NT": {"kind": "bid", "trump": "NT", "value": 110},
  "bid:110:AT": {"kind": "bid", "trump": "AT", "value": 110},
  "bid:120:S": {"kind": "bid", "trump": "S", "value": 120},
  "bid:120:H": {"kind": "bid", "trump": "H", "value": 120},
  "bid:120:D": {"kind": "bid", "trump": "D", "value": 120},
  "bid:120:C": {"kind": "bid", "trump": "C", "value": 120},
  "bid:120:NT": {"kind": "bid", "trump": "NT", "value": 120},
  "bid:120:AT": {"kind": "bid", "trump": "AT", "value": 120},
  "bid:130:S": {"kind": "bid", "trump": "S", "value": 130},
  "bid:130:H": {"kind": "bid", "trump": "H", "value": 130},
  "bid:130:D": {"kind": "bid", "trump": "D", "value": 130},
  "bid:130:C": {"kind": "bid", "trump": "C", "value": 130},
  "bid:130:NT": {"kind": "bid", "trump": "NT", "value": 130},
  "bid:130:AT": {"kind": "bid", "trump": "AT", "value": 130},
  "bid:140:S": {"kind": "bid", "trump": "S", "value": 140},
  "bid:140:H": {"kind": "bid", "trump": "H", "value": 140},
  "bid:140:D": {"kind": "bid", "trump": "D", "value": 140},
  "bid:140:C": {"kind": "bid", "trump": "C", "value": 140},
  "bid:140:NT": {"kind": "bid", "trump": "NT", "value": 140},
  "bid:140:AT": {"kind": "bid", "trump": "AT", "value": 140},
  "bid:150:S": {"kind": "bid", "trump": "S", "value": 150},
  "bid:150:H": {"kind": "bid", "trump": "H", "value": 150},
  "bid:150:D": {"kind": "bid", "trump": "D", "value": 150},
  "bid:150:C": {"kind": "bid", "trump": "C", "value": 150},
  "bid:150:NT": {"kind": "bid", "trump": "NT", "value": 150},
  "bid:150:AT": {"kind": "bid", "trump": "AT", "value": 150},
  "bid:160:S": {"kind": "bid", "trump": "S", "value": 160},
  "bid:160:H": {"kind": "bid", "trump": "H", "value": 160},
  "bid:160:D": {"kind": "bid", "trump": "D", "value": 160},
  "bid:160:C": {"kind": "bid", "trump": "C", "value": 160},
  "bid:160:NT": {"kind": "bid", "trump": "NT", "value": 160},
  "bid:160:AT": {"kind": "bid", "trump": "AT", "value": 160},
  "bid:170:S": {"kind": "bid", "trump": "S", "value": 170},
  "bid:170:H": {"kind": "bid", "trump": "H", "value": 170},
  "bid:170:D": {"kind": "bid", "trump": "D", "value": 170},
  "bid:170:C": {"kind": "bid", "trump": "C", "value": 170},
  "bid:170:NT": {"kind": "bid", "trump": "NT", "value": 170},
  "bid:170:AT": {"kind": "bid", "trump": "AT", "value": 170},
  "bid:180:S": {"kind": "bid", "trump": "S", "value": 180},
  "bid:180:H": {"kind": "bid", "trump": "H", "value": 180},
  "bid:180:D": {"kind": "bid", "trump": "D", "value": 180},
  "bid:180:C": {"kind": "bid", "trump": "C", "value": 180},
  "bid:180:NT": {"kind": "bid", "trump": "NT", "value": 180},
  "bid:180:AT": {"kind": "bid", "trump": "AT", "value": 180},
  "bid:190:S": {"kind": "bid", "trump": "S", "value": 190},
  "bid:190:H": {"kind": "bid", "trump": "H", "value": 190},
  "bid:190:D": {"kind": "bid", "trump": "D", "value": 190},
  "bid:190:C": {"kind": "bid", "trump": "C", "value": 190},
  "bid:190:NT": {"kind": "bid", "trump": "NT", "value": 190},
  "bid:190:AT": {"kind": "bid", "trump": "AT", "value": 190},
  "bid:200:S": {"kind": "bid", "trump": "S", "value": 200},
  "bid:200:H": {"kind": "bid", "trump": "H", "value": 200},
  "bid:200:D": {"kind": "bid", "trump": "D", "value": 200},
  "bid:200:C": {"kind": "bid", "trump": "C", "value": 200},
  "bid:200:NT": {"kind": "bid", "trump": "NT", "value": 200},
  "bid:200:AT": {"kind": "bid", "trump": "AT", "value": 200},
  "bid:210:S": {"kind": "bid", "trump": "S", "value": 210},
  "bid:210:H": {"kind": "bid", "trump": "H", "value": 210},
  "bid:210:D": {"kind": "bid", "trump": "D", "value": 210},
  "bid:210:C": {"kind": "bid", "trump": "C", "value": 210},
  "bid:210:NT": {"kind": "bid", "trump": "NT", "value": 210},
  "bid:210:AT": {"kind": "bid", "trump": "AT", "value": 210},
  "bid:220:S": {"kind": "bid", "trump": "S", "value": 220},
  "bid:220:H": {"kind": "bid", "trump": "H", "value": 220},
  "bid:220:D": {"kind": "bid", "trump": "D", "value": 220},
  "bid:220:C": {"kind": "bid", "trump": "C", "value": 220},
  "bid:220:NT": {"kind": "bid", "trump": "NT", "value": 220},
  "bid:220:AT": {"kind": "bid", "trump": "AT", "value": 220},
  "bid:230:S": {"kind": "bid", "trump": "S", "value": 230},
  "bid:230:H": {"kind": "bid", "trump": "H", "value": 230},
  "bid:230:D": {"kind": "bid", "trump": "D", "value": 230},
  "bid:230:C": {"kind": "bid", "trump": "C", "value": 230},
  "bid:230:NT": {"kind": "bid", "trump": "NT", "value": 230},
  "bid:230:AT": {"kind": "bid", "trump": "AT", "value": 230},
  "bid:240:S": {"kind": "bid", "trump": "S", "value": 240},
  "bid:240:H": {"kind": "bid", "trump": "H", "value": 240},
  "bid:240:D": {"kind": "bid", "trump": "D", "value": 240},
  "bid:240:C": {"kind": "bid", "trump": "C", "value": 240},
  "bid:240:NT": {"kind": "bid", "trump": "NT", "value": 240},
  "bid:240:AT": {"kind": "bid", "trump": "AT", "value": 240},
  "bid:capot:S": {"kind": "bid", "trump": "S", "value": 250},
  "bid:capot:H": {"kind": "bid", "trump": "H", "value": 250},
  "bid:capot:D": {"kind": "bid", "trump": "D", "value": 250},
  "bid:capot:C": {"kind": "bid", "trump": "C", "value": 250},
  "bid:capot:NT": {"kind": "bid", "trump": "NT", "value": 250},
  "bid:capot:AT": {"kind": "bid", "trump": "AT", "value": 250},
};

/** The value of a bid of capot. @type {number} */
export const CAPOT_BID = 250;

/** For each variant, the cards that a seat holds during the bidding, and as play begins. @type {Record<string, {bidding: number, playing: number}>} */
export const HAND_SIZES = {
  "classic": {"bidding": 5, "playing": 8},
  "coinche": {"bidding": 8, "playing": 8},
};

/** An example of each declaration. @type {Record<string, {cards: string[], points: number}>} */
export const DECLARATIONS = {
  "fourJacks": {"cards": ["JS", "JH", "JC", "JD"], "points": 200},
  "fourNines": {"cards": ["9S", "9H", "9C", "9D"], "points": 150},
  "fourOthers": {"cards": ["AS", "AH", "AC", "AD"], "points": 100},
  "cent": {"cards": ["TC", "JC", "QC", "KC", "AC"], "points": 100},
  "cinquante": {"cards": ["9D", "TD", "JD", "QD"], "points": 50},
  "tierce": {"cards": ["7S", "8S", "9S"], "points": 20},
};

/** Every option of each game. Those of `belote` are the defaults. @type {Record<string, Required<GameOptions>>} */
export const PRESETS = {
  "belote": {"target": 1000, "declarations": true, "tie": "litige", "undertrump": true, "variant": "classic", "no_and_all_trump": false, "deals": 0, "rounding": false, "safe_belote": true, "thrown_in": "next_dealer", "capot": 252, "scoring": "points_and_bid", "must_beat_defence": true},
  "concours": {"target": 1000, "declarations": false, "tie": "litige", "undertrump": true, "variant": "classic", "no_and_all_trump": false, "deals": 12, "rounding": false, "safe_belote": true, "thrown_in": "next_dealer", "capot": 252, "scoring": "points_and_bid", "must_beat_defence": true},
  "coinche": {"target": 2000, "declarations": true, "tie": "litige", "undertrump": false, "variant": "coinche", "no_and_all_trump": false, "deals": 0, "rounding": true, "safe_belote": true, "thrown_in": "next_dealer", "capot": 252, "scoring": "points_and_bid", "must_beat_defence": true},
  "contree": {"target": 2000, "declarations": false, "tie": "litige", "undertrump": false, "variant": "coinche", "no_and_all_trump": false, "deals": 0, "rounding": true, "safe_belote": false, "thrown_in": "next_dealer", "capot": 252, "scoring": "points_and_bid", "must_beat_defence": false},
};

/** The values of some options. @type {Record<string, (string | number)[]>} */
export const CHOICES = {"tie": ["litige", "made", "dedans"], "variant": ["classic", "coinche"], "thrown_in": ["next_dealer", "same_dealer", "dealer_takes"], "capot": [252, 250, 162], "scoring": ["points_and_bid", "bid_only"]};

/** The least and most of others. @type {Record<string, number[]>} */
export const RANGES = {"target": [1, 5000], "deals": [0, 48]};

/** The options that one variant alone has. @type {Record<string, string>} */
export const ONLY_FOR = {"tie": "classic", "capot": "classic", "scoring": "coinche", "must_beat_defence": "coinche"};

/** The usual target of `bid_only`. @type {number} */
export const BID_ONLY_TARGET = 1000;

/** The shortest ranked turn, and the longest at a public table, in seconds. @type {number[]} */
export const RANKED_CLOCKS = [10, 60];

/** These are ranked only unchanged. @type {string[]} */
export const RANKED_PRESETS = ["coinche", "contree"];

/** The targets of a ranked game. @type {number[]} */
export const RANKED_TARGETS = [1000, 1500];

/** The bots' levels, weakest first. @type {string[]} */
export const LEVELS = ["random", "beginner", "basic", "expert"];

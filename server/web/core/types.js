// The page's own types. The protocol's are generated, in net/types.js. Browsers never load either file.
/** @import { HubFrame, Requests, RoomSettings, SeatFacts, Snapshot } from "../net/types.js" */

/**
 * A request's fields. Settings may be sent back just as a snapshot gave them.
 * @template {keyof Requests} K
 * @typedef {{[F in keyof Requests[K] as Exclude<F, "type" | "id">]: F extends "settings" ? Partial<RoomSettings> :
 *   Requests[K][F]}} Fields
 */

/** @typedef {"create" | "solo" | "quick" | "daily" | "learn" | "retry" | "join" | "watch"} Entering The requests that lead into a room. */

/** @typedef {Exclude<HubFrame, {type: "ok" | "error"}>} PushedFrame Any frame but a reply. */

/** @typedef {Pick<SeatFacts, "seat" | "name" | "player" | "bot" | "program">} Sitter Enough to name and draw who is in a seat. */

/** @typedef {{seats: Sitter[], seat: number | null}} Seating Who sits where, and the viewer's seat. */

/** @typedef {Seating & Pick<Snapshot, "options" | "sheet" | "totals">} Scoreboard A game's scores, live or finished. */

/** @typedef {Seating & Pick<Snapshot, "deal">} DealAt A deal, and the table at which it is played. */

export {};

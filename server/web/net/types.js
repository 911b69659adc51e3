// The protocol's shapes, for the type checker. Browsers never load this file.

/**
 * @typedef {{target: number, declarations: boolean, tie: string, undertrump: boolean}} Options
 * @typedef {{visibility: string, clock: number, coach: boolean, spectators: boolean, bots: string[]}} Settings
 * @typedef {{seat: number, name: string | null, bot: boolean, online: boolean, player: string | null,
 *   level: string | null, stand_in: boolean}} Seat
 * @typedef {{number: number, seat: number, deadline: number | null, legal?: string[],
 *   forbidden?: Record<string, string>}} Turn
 * @typedef {{leader: number, winner: number, cards: string[], points: number}} Trick
 * @typedef {{team: number | null, shown: {seat: number, kind: string, cards: string[], points: number}[]}} Declarations
 * @typedef {{number: number, dealer: number, upcard: string, bids: {seat: number, move: string}[],
 *   taker: number | null, trump: string | null, tricks: Trick[], trick: {seat: number, card: string}[],
 *   declared: string[][], declarations: Declarations | null, belote: {seat: number, word: string}[]}} Deal
 * @typedef {{number: number, outcome: string, capot: number | null, cards: number[], declarations: number[],
 *   belote: number[], scored: number[], held: number, totals: number[], taker: number | null,
 *   trump: string | null, last_trick: number[], collected: number[]}} Score
 * @typedef {{room: string, kind: string, visibility: string, phase: string, options: Options, seats: Seat[],
 *   totals: number[], free: number, watchable: boolean}} Listing
 * @typedef {{player: string, token: string, name: string, rooms: string[], now: number,
 *   public_url: string | null, network_url: string | null}} Welcome
 * @typedef {{turn: number, move: string, values: Record<string, number>,
 *   reasons: {code: string, params: Record<string, string | number>}[]}} Hint
 * @typedef {{type: string} & Record<string, any>} Frame
 * @typedef {{event: string} & Record<string, any>} GameEvent
 */

/**
 * @typedef {{stage?: string, expected?: number[], label: string, commitment: string, seats: string[],
 *   promises: (string | null)[], nonces: (string | null)[], secret: string | null}} Fairness
 * @typedef {{options: Options, first_dealer: number, deals: {deck: string, moves: string}[],
 *   fairness: Fairness}} GameRecord
 * @typedef {{game: string, kind: string, day: string | null, ended: number, target: number, ranked: boolean,
 *   abandoned: boolean, shareable: boolean, totals: number[], seat: number | null, won: boolean | null,
 *   seats: Pick<Seat, "seat" | "name" | "player" | "level">[], rating_change: number | null}} Summary
 * @typedef {{summary: Summary, record: GameRecord, sheet: Score[]}} Finished
 * @typedef {{bots_changed: boolean, day: string, today: string, first: string, closes: number, closed: boolean, target: number,
 *   commitment: string | null, secret: string | null, players: number, streak: number, best_streak: number,
 *   state: string, room: string | null, game: string | null, rank: number | null, totals: number[] | null,
 *   margin: number | null, expert: {margin: number} | null,
 *   deals: {deal: number, margin: number, field: number | null, expert: number | null}[]}} Day
 * @typedef {{rank: number, player: string, name: string, score: number, game: string | null}} Row
 * @typedef {{board: string, day: string | null, size: number, top: Row[], around: Row[]}} Ranking
 * @typedef {{player: string, name: string, name_hidden: boolean, played: number, won: number, ranked_wins: number,
 *   taken: number, made: number, capots: number, streak: number, best_streak: number, rating: number | null,
 *   ratings: number[][], games: Summary[], kept_days: number}} Profile
 * @typedef {{deal: number, index: number, played: string, cost: number}} Decision
 * @typedef {{decisions: number, hindsight: (Decision & {best: string})[], marks: (Decision &
 *   Pick<Hint, "values" | "reasons"> & {better: string, hindsight: {best: string, cost: number} | null})[]}} Review
 */

/**
 * A snapshot, kept current by events.
 * @typedef {object} State
 * @property {string} room
 * @property {number} seq
 * @property {number | null} seat
 * @property {number | null} claim
 * @property {string} kind
 * @property {"waiting" | "playing" | "over"} phase
 * @property {string | null} game
 * @property {Options} options
 * @property {Settings} settings
 * @property {string | null} host
 * @property {Seat[]} seats
 * @property {number} spectators
 * @property {boolean} solo
 * @property {boolean} ranked
 * @property {boolean} coach
 * @property {boolean} paused
 * @property {number | null} starts_at
 * @property {string | null} day
 * @property {{player: string, name: string, seat: number}[]} knocks
 * @property {number[]} rematch
 * @property {Fairness | null} fairness
 * @property {Deal | null} deal
 * @property {string[]} hand
 * @property {Turn | null} turn
 * @property {number[]} awaiting
 * @property {Score[]} sheet
 * @property {number[]} totals
 * @property {number} held
 * @property {number | null} winner
 */

export {};

// Written by scripts/generate from the structs in protocol/, which say what each field means.
// It is for the type checker: browsers never load this file.

/** @typedef {{player: string, name: string, games: number, last: number, program?: boolean}} Acquaintance */
/** @typedef {{at: number, by: string, act: string, subject: string, name: string, detail: string, until: number | null}} ActFacts */
/** @typedef {{type: "ok", done: ActFacts, id?: number | string}} ActReply */
/** @typedef {{type: "admin_act", credential: string, act: MuteAct | UnmuteAct | RemoveAct | BanAct | UnbanAct | NameAct | CloseAct | StrikeAct | NoticeAct | MaintenanceAct | WordsAct, id?: number | string | null}} AdminActRequest */
/** @typedef {{type: "admin_enter", secret: string, id?: number | string | null}} AdminEnterRequest */
/** @typedef {{type: "admin_find", credential: string, text: string, id?: number | string | null}} AdminFindRequest */
/** @typedef {{type: "admin_leave", credential: string, id?: number | string | null}} AdminLeaveRequest */
/** @typedef {{type: "admin_overview", credential: string, id?: number | string | null}} AdminOverviewRequest */
/** @typedef {{type: "admin_reports", credential: string, start?: number, id?: number | string | null}} AdminReportsRequest */
/** @typedef {{type: "admin_rulings", credential: string, id?: number | string | null}} AdminRulingsRequest */
/** @typedef {{type: "admit", player: string, accept?: boolean, id?: number | string | null}} AdmitRequest */
/** @typedef {{type: "agree", terms: number, id?: number | string | null}} AgreeRequest */
/** @typedef {{type: "answer_swap", player: string, accept?: boolean, id?: number | string | null}} AnswerSwapRequest */
/** @typedef {{act: "ban", player: string, seconds?: number | null, address?: boolean}} BanAct */
/** @typedef {{player: string, name: string, ban: SanctionFacts, program?: boolean}} BanFacts */
/** @typedef {{type: "ok", players: Person[], id?: number | string}} BansReply */
/** @typedef {{type: "bans", id?: number | string | null}} BansRequest */
/** @typedef {{type: "befriend", player: string, on?: boolean, id?: number | string | null}} BefriendRequest */
/** @typedef {{event: "belote", seat: number, word: "belote" | "rebelote", suit?: string}} BeloteEvent */
/** @typedef {{seat: number, word: "belote" | "rebelote", suit?: string}} BeloteWord */
/** @typedef {{best: string, cost: number}} BestCard */
/** @typedef {{seat: number, move: string}} Bid */
/** @typedef {{event: "bid", seat: number, move: string, auto?: boolean}} BidEvent */
/** @typedef {{type: "block", player: string, on?: boolean, id?: number | string | null}} BlockRequest */
/** @typedef {{type: "ok", board: "daily" | "rating" | "rating_coinche" | "week" | "wins", day: string | null, size: number, top: BoardRow[], around: BoardRow[], id?: number | string}} BoardReply */
/** @typedef {{type: "board", board: "daily" | "rating" | "rating_coinche" | "week" | "wins", day?: string | null, start?: number, count?: number, id?: number | string | null}} BoardRequest */
/** @typedef {{rank: number, player: string, name: string, score: number, game: string | null}} BoardRow */
/** @typedef {{event: "card", seat: number, card: string, auto?: boolean}} CardEvent */
/** @typedef {{hubs: HubFacts[], tally: Tally, tables: TableNow[], contests: ContestNow[], players: PlayerNow[]}} Census */
/** @typedef {{type: "chat", room: string | null, contest: string | null, lines: LineFacts[], id?: number | string}} ChatFrame */
/** @typedef {{type: "ok", room: string | null, contest: string | null, lines: LineFacts[], id?: number | string}} ChatReply */
/** @typedef {{type: "chat", contest?: string | null, id?: number | string | null}} ChatRequest */
/** @typedef {{type: "choose_face", face: number | null, id?: number | string | null}} ChooseFaceRequest */
/** @typedef {{event: "claim", seat: number}} ClaimEvent */
/** @typedef {{type: "claim", turn: number, id?: number | string | null}} ClaimRequest */
/** @typedef {{event: "clock", deadline: number | null}} ClockEvent */
/** @typedef {{act: "close", room: string}} CloseAct */
/** @typedef {"already_played" | "already_started" | "bad_invite" | "bad_message" | "bad_nonce" | "bad_recovery" | "bad_token" | "bad_transfer" | "banned" | "bots_busy" | "coach_off" | "contest_full" | "day_open" | "forbidden_word" | "hello_first" | "illegal_move" | "internal" | "list_full" | "maintenance" | "muted" | "no_address" | "no_players" | "no_spectators" | "not_allowed" | "not_host" | "not_idle" | "not_operator" | "not_seated" | "not_your_turn" | "nothing_to_undo" | "other_bots" | "passphrase" | "rate_limited" | "removed" | "replaced" | "room_damaged" | "room_full" | "seat_taken" | "stale_turn" | "too_late" | "unavailable" | "unknown_contest" | "unknown_day" | "unknown_game" | "unknown_player" | "unknown_room" | "unsupported"} Code */
/** @typedef {{type: "concede", game: string, on?: boolean, id?: number | string | null}} ConcedeRequest */
/** @typedef {{type: "configure", options?: OptionsPatch | null, settings?: SettingsPatch | null, id?: number | string | null}} ConfigureRequest */
/** @typedef {{type: "ok", contest: string, link_key: string, id?: number | string}} ContestCodeReply */
/** @typedef {{type: "contest_configure", contest: string, name?: string | null, rounds?: number | null, break?: number | null, closed?: boolean | null, id?: number | string | null}} ContestConfigureRequest */
/** @typedef {{type: "contest_correct", contest: string, round: number, table: number, totals: [number, number] | null, id?: number | string | null}} ContestCorrectRequest */
/** @typedef {{type: "contest_create", name: string, options?: OptionsPatch | null, format?: FormatPatch | null, key?: string | null, id?: number | string | null}} ContestCreateRequest */
/** @typedef {{type: "contest_enter", contest: string, entrant?: string | null, invite?: string | null, alone?: boolean, id?: number | string | null}} ContestEnterRequest */
/** @typedef {{type: "contest_entrant", contest: string, entrant: string, title?: string | null, back?: boolean, id?: number | string | null}} ContestEntrantRequest */
/** @typedef {{rounds: number, entry: "melee" | "pairs", pairing: "draw" | "standings", ranking: "points" | "wins", odd: "bots" | "bye", clock: number, break: number}} ContestFormat */
/** @typedef {{type: "contest", contest: string, seq: number, name: string, options: GameOptions, format: ContestFormat, organisers: string[], phase: "between" | "entering" | "over" | "playing", round: number, you: OwnPlace, bye: string | null, tables: ContestTableFacts[], standings: StandingRow[], people: ContestPerson[], amendments: (CorrectionFacts | SubstitutionFacts)[], notice: string, closed: boolean, next_round_at: number | null, anyone_draws_at: number | null, ended: number | null, link_key?: string, programs?: string[], id?: number | string}} ContestFrame */
/** @typedef {{type: "contest_help", contest: string, on?: boolean, id?: number | string | null}} ContestHelpRequest */
/** @typedef {{type: "contest_notice", contest: string, text: string, id?: number | string | null}} ContestNoticeRequest */
/** @typedef {{contest: string, name: string, round: number, rounds: number, entrants: number, playing: boolean, organisers: Person[]}} ContestNow */
/** @typedef {{type: "contest_organiser", contest: string, player: string, on?: boolean, id?: number | string | null}} ContestOrganiserRequest */
/** @typedef {{type: "contest_pair", contest: string, entrant: string, other: string, id?: number | string | null}} ContestPairRequest */
/** @typedef {{type: "contest_part", contest: string, entrant: string, id?: number | string | null}} ContestPartRequest */
/** @typedef {{player: string, name: string, here: boolean, helping: boolean}} ContestPerson */
/** @typedef {{type: "ok", contest: string, seq: number, name: string, options: GameOptions, format: ContestFormat, organisers: string[], phase: "between" | "entering" | "over" | "playing", round: number, you: OwnPlace, bye: string | null, tables: ContestTableFacts[], standings: StandingRow[], people: ContestPerson[], amendments: (CorrectionFacts | SubstitutionFacts)[], notice: string, closed: boolean, next_round_at: number | null, anyone_draws_at: number | null, ended: number | null, link_key?: string, programs?: string[], id?: number | string}} ContestReply */
/** @typedef {{type: "contest", contest: string, round?: number | null, id?: number | string | null}} ContestRequest */
/** @typedef {{type: "contest_round", contest: string, round: number, id?: number | string | null}} ContestRoundRequest */
/** @typedef {{type: "contest_substitute", contest: string, round: number, table: number, seat: number, player: string, stays?: boolean, id?: number | string | null}} ContestSubstituteRequest */
/** @typedef {{contest: string, name: string, options: GameOptions, format: ContestFormat, organisers: string[], phase: "between" | "entering" | "over" | "playing", round: number, ended: number | null}} ContestSummary */
/** @typedef {{table: number, room: string, game: string | null, entrants: (string | null)[], totals: [number, number], over: boolean, seats: (string | null)[], deal?: number, awaited?: number[], absent?: number[], replaceable?: number[], paused?: boolean, ending?: boolean, stopped?: boolean, forfeits?: string[], corrected?: boolean}} ContestTableFacts */
/** @typedef {{type: "contest_table", contest: string, round: number, table: number, action: "end" | "forfeit" | "pause" | "resume" | "start", id?: number | string | null}} ContestTableRequest */
/** @typedef {{type: "contest_withdraw", contest: string, entrant?: string | null, id?: number | string | null}} ContestWithdrawRequest */
/** @typedef {{type: "ok", contests: ContestSummary[], id?: number | string}} ContestsReply */
/** @typedef {{type: "contests", id?: number | string | null}} ContestsRequest */
/** @typedef {{event: "contract", taker: number, trump: string, hand: string[], value?: number, multiplier?: number}} ContractEvent */
/** @typedef {{kind: "correction", round: number, table: number, by: string, entrants: string[], played: [number, number], totals: [number, number]}} CorrectionFacts */
/** @typedef {{type: "create", options?: OptionsPatch | null, settings?: SettingsPatch | null, key?: string | null, sit?: boolean, id?: number | string | null}} CreateRequest */
/** @typedef {{type: "ok", credential: string, expires: number, id?: number | string}} CredentialReply */
/** @typedef {{deal: number, scored: [number, number], margin: number, field: number | null, expert: number | null}} DailyDeal */
/** @typedef {{type: "ok", room: string, seat: number | null, claim: number | null, day: string, id?: number | string}} DailyReply */
/** @typedef {{type: "daily", day?: string | null, key?: string | null, id?: number | string | null}} DailyRequest */
/** @typedef {{type: "ok", day: string, today: string, first: string, closes: number, closed: boolean, target: number, commitment: string | null, secret: string | null, bots_changed: boolean, players: number, streak: number, best_streak: number, state: "finished" | "missed" | "new" | "playing", room: string | null, game: string | null, rank: number | null, totals: [number, number] | null, margin: number | null, expert: ExpertGame | null, deals: DailyDeal[], id?: number | string}} DayReply */
/** @typedef {{type: "day", day?: string | null, id?: number | string | null}} DayRequest */
/** @typedef {{event: "deal", game: string, number: number, dealer: number, upcard: string | null, hand: string[]}} DealEvent */
/** @typedef {{number: number, dealer: number, upcard: string | null, bids: Bid[], taker: number | null, trump: string | null, tricks: TrickFacts[], trick: PlayedCard[], declared: (("cent" | "cinquante" | "four" | "tierce")[])[], declarations: Declarations | null, belote: BeloteWord[], value?: number, multiplier?: number}} DealFacts */
/** @typedef {{team: number | null, shown: Shown[]}} Declarations */
/** @typedef {{event: "declarations", team: number | null, shown: Shown[]}} DeclarationsEvent */
/** @typedef {{event: "declared", seat: number, kinds: ("cent" | "cinquante" | "four" | "tierce")[]}} DeclaredEvent */
/** @typedef {{type: "delete_profile", id?: number | string | null}} DeleteProfileRequest */
/** @typedef {{device: string, name: string, added: number, seen: number, this: boolean}} DeviceFacts */
/** @typedef {{type: "ok", devices: DeviceFacts[], id?: number | string}} DevicesReply */
/** @typedef {{type: "devices", id?: number | string | null}} DevicesRequest */
/** @typedef {{type: "dismiss", player: string, id?: number | string | null}} DismissRequest */
/** @typedef {{type: "draw", terms: number, id?: number | string | null}} DrawRequest */
/** @typedef {{type: "ok", entrant: string, invite?: string, id?: number | string}} EntrantReply */
/** @typedef {{type: "error", code: Code, message: string, rule?: string, reason?: "deleted" | "signed_out" | "unknown", id?: number | string}} ErrorReply */
/** @typedef {RoomEvent | SeatEvent | DealEvent | TurnEvent | ClockEvent | BidEvent | ContractEvent | CardEvent | BeloteEvent | DeclaredEvent | TrickEvent | DeclarationsEvent | ScoreEvent | GameOverEvent | ClaimEvent | ReactionEvent | FaceEvent | ThinkingEvent} GameEvent */
/** @typedef {{type: "events", room: string, seq: number, events: GameEvent[]}} EventsFrame */
/** @typedef {{totals: [number, number], margin: number}} ExpertGame */
/** @typedef {{type: "ok", games: ExportedGame[], next: string | null, id?: number | string}} ExportReply */
/** @typedef {{type: "export", after?: string | null, id?: number | string | null}} ExportRequest */
/** @typedef {{summary: Summary, record: GameRecord}} ExportedGame */
/** @typedef {{event: "face", player: string, face: number | null}} FaceEvent */
/** @typedef {{type: "ok", faces: Record<string, number>, id?: number | string}} FacesReply */
/** @typedef {{type: "faces", players: string[], id?: number | string | null}} FacesRequest */
/** @typedef {{type: "failed", request: string, code: Code, message: string, id?: number | string}} FailedFrame */
/** @typedef {{label: string, commitment: string, seats: string[], promises: (string | null)[], nonces: (string | null)[], secret: string | null, stage: "dealt" | "promising" | "revealed" | "revealing", expected: number[]}} FairnessFacts */
/** @typedef {{type: "ok", id?: number | string, player: string, name: string, played: number, won: number, ranked_wins: number, taken: number, made: number, capots: number, best_streak: number, rating: number | null, rating_coinche: number | null, program?: boolean}} FiguresReply */
/** @typedef {{type: "figures", player: string, id?: number | string | null}} FiguresRequest */
/** @typedef {{type: "ok", players: PlayerFile[], id?: number | string}} FilesReply */
/** @typedef {{contest: string, round: number, table: number, ending: boolean}} FixtureFacts */
/** @typedef {{rounds?: number | null, entry?: "melee" | "pairs" | null, pairing?: "draw" | "standings" | null, ranking?: "points" | "wins" | null, odd?: "bots" | "bye" | null, clock?: number | null, break?: number | null}} FormatPatch */
/** @typedef {{player: string, name: string, online: boolean, program?: boolean}} Friend */
/** @typedef {{target: number, declarations: boolean, tie: "dedans" | "litige" | "made", undertrump: boolean, variant?: "classic" | "coinche", no_and_all_trump?: boolean, deals?: number, rounding?: boolean, safe_belote?: boolean, thrown_in?: "dealer_takes" | "next_dealer" | "same_dealer", capot?: 162 | 250 | 252, scoring?: "bid_only" | "points_and_bid", must_beat_defence?: boolean}} GameOptions */
/** @typedef {{event: "game_over", game: string, winner: number | null, totals: [number, number], draw?: boolean, stopped?: StopFacts}} GameOverEvent */
/** @typedef {{format: string, version: number, options: GameOptions, first_dealer: number, deals: RecordedDeal[], game: string, fairness: ProofFacts, signals?: "direct" | "indirect" | "none", stopped?: StopFacts}} GameRecord */
/** @typedef {{type: "ok", record: GameRecord, sheet: SheetRow[], summary: Summary, replay?: OpenDeal[], id?: number | string}} GameReply */
/** @typedef {{type: "game", game: string, replay?: boolean, id?: number | string | null}} GameRequest */
/** @typedef {{type: "give_up", room: string, id?: number | string | null}} GiveUpRequest */
/** @typedef {{type: "ok", player: string, token: string, name: string, rooms: string[], now: number, public_url: string | null, network_url: string | null, recovery: RecoveryFacts | null, rules: number, program?: boolean, id?: number | string}} HelloReply */
/** @typedef {{type: "hello", name?: string | null, token?: string | null, nonces?: boolean, device?: string | null, updates?: boolean, rules?: number, passphrase?: string | null, contest?: string | null, program?: boolean, id?: number | string | null}} HelloRequest */
/** @typedef {{deal: number, index: number, played: string, best: string, cost: number}} HindsightFacts */
/** @typedef {{type: "hint", turn: number, move: string, values: Record<string, number>, reasons: ReasonFacts[], against: Record<string, ReasonFacts[]>, id?: number | string}} HintFrame */
/** @typedef {{type: "hint", turn: number, id?: number | string | null}} HintRequest */
/** @typedef {{hub: string, url: string, started: number, connections: number, players: number, rooms: number, bot_workers: number, bot_queue: number, bot_load: number}} HubFacts */
/** @typedef {Ok | ErrorReply | Snapshot | EventsFrame | VerdictFrame | LeftFrame | MatchedFrame | HintFrame | ProgressFrame | ReviewFrame | FailedFrame | ProfileFrame | NoticeFrame | ContestFrame | ChatFrame | LineFrame | PeopleFrame} HubFrame */
/** @typedef {{player: string, name: string, room: string | null, quick: GameOptions | null, expires: number, program?: boolean}} InvitationFacts */
/** @typedef {{type: "invite", player: string, quick?: object | null, on?: boolean, id?: number | string | null}} InviteRequest */
/** @typedef {{type: "join", room: string, seat?: number | null, resume?: number | null, returning?: boolean, terms?: number | null, id?: number | string | null}} JoinRequest */
/** @typedef {{name: string | null, player: string | null, deal: number, index: number, program?: boolean}} Joined */
/** @typedef {{type: "knock", room: string, seat: number, id?: number | string | null}} KnockRequest */
/** @typedef {{player: string, name: string, seat: number, program?: boolean}} Knocker */
/** @typedef {{type: "learn", lesson: "belote" | "coinche", key?: string | null, id?: number | string | null}} LearnRequest */
/** @typedef {{type: "leave", room?: string | null, id?: number | string | null}} LeaveRequest */
/** @typedef {{type: "left", room: string, reason: "closed" | "gone" | "removed" | "shut" | "unseated"}} LeftFrame */
/** @typedef {{line: string, player: string, name: string, text: string, at: number, aside: boolean, program?: boolean}} LineFacts */
/** @typedef {{type: "line", line: string, player: string, name: string, text: string, at: number, aside: boolean, room: string | null, contest: string | null, program?: boolean}} LineFrame */
/** @typedef {{type: "ok", rooms: Listing[], id?: number | string}} ListReply */
/** @typedef {{type: "list", id?: number | string | null}} ListRoomsRequest */
/** @typedef {{room: string, kind: "contest" | "daily" | "friends" | "quick" | "solo", visibility: "private" | "public", phase: "over" | "playing" | "waiting", options: GameOptions, seats: SeatFacts[], totals: [number, number], free: number, watchable: boolean, allows?: string[], clock?: number, coach?: boolean, terms?: number, host?: string | null, ranked?: boolean, unranked?: string, attended?: boolean, queued?: number, fixture?: FixtureFacts}} Listing */
/** @typedef {{type: "ok", deal: DealFacts, id?: number | string}} LookBackReply */
/** @typedef {{type: "look_back", number: number, id?: number | string | null}} LookBackRequest */
/** @typedef {{act: "maintenance", on: boolean}} MaintenanceAct */
/** @typedef {{deal: number, index: number, played: string, better: string, cost: number, values: Record<string, number>, reasons: ReasonFacts[], hindsight: BestCard | null}} MarkFacts */
/** @typedef {{type: "matched", room: string, seat: number | null, claim: number | null, id?: number | string}} MatchedFrame */
/** @typedef {{type: "ok", players: Acquaintance[], id?: number | string}} MetReply */
/** @typedef {{type: "met", id?: number | string | null}} MetRequest */
/** @typedef {{type: "move", turn: number, move: string, id?: number | string | null}} MoveRequest */
/** @typedef {{act: "mute", player: string, seconds?: number | null}} MuteAct */
/** @typedef {{type: "mute", player: string, on?: boolean, id?: number | string | null}} MuteRequest */
/** @typedef {{act: "name", player: string, hidden?: boolean}} NameAct */
/** @typedef {{type: "nonce", game: string, nonce: string, id?: number | string | null}} NonceRequest */
/** @typedef {{act: "notice", text: string, seconds?: number | null}} NoticeAct */
/** @typedef {{type: "notice", text: string, maintenance: boolean}} NoticeFrame */
/** @typedef {{type: "ok", id?: number | string}} Ok */
/** @typedef {{hands: string[][], auto: number[], claimed: number | null, number: number, dealer: number, upcard: string | null, bids: Bid[], taker: number | null, trump: string | null, tricks: TrickFacts[], trick: PlayedCard[], declared: (("cent" | "cinquante" | "four" | "tierce")[])[], declarations: Declarations | null, belote: BeloteWord[], value?: number, multiplier?: number}} OpenDeal */
/** @typedef {{target?: number, declarations?: boolean, tie?: "dedans" | "litige" | "made", undertrump?: boolean, variant?: "classic" | "coinche", no_and_all_trump?: boolean, deals?: number, rounding?: boolean, safe_belote?: boolean, thrown_in?: "dealer_takes" | "next_dealer" | "same_dealer", capot?: 162 | 250 | 252, scoring?: "bid_only" | "points_and_bid", must_beat_defence?: boolean}} OptionsPatch */
/** @typedef {{ranked: boolean, reason: "bots" | "busy" | "clock" | "coach" | "contest" | "day" | "hint" | "newcomer" | "offline" | "practice" | "program" | "rules" | "secret" | "unasked" | "undo" | null, unasked: number[]}} Outlook */
/** @typedef {{type: "ok", census: Census, day: Tally[], notice: string, maintenance: boolean, id?: number | string}} OverviewReply */
/** @typedef {{entrant: string | null, room: string | null, seat: number | null, invite?: string}} OwnPlace */
/** @typedef {{listing: Listing, seat: number | null, hosting: boolean, day: string | null, changed: number, deals: number}} OwnTable */
/** @typedef {{type: "pause", paused: boolean, until_back?: number | null, id?: number | string | null}} PauseRequest */
/** @typedef {{type: "ok", listing: Listing, id?: number | string}} PeekReply */
/** @typedef {{type: "peek", room: string, id?: number | string | null}} PeekRequest */
/** @typedef {{type: "ok", player: string, name: string, id?: number | string}} PeekTransferReply */
/** @typedef {{type: "peek_transfer", code: string, id?: number | string | null}} PeekTransferRequest */
/** @typedef {{type: "people", friends: Friend[], asking: Person[], asked: Person[], invitations: InvitationFacts[], inviting: SentInvitation[], muted: Person[], blocked: Person[], id?: number | string}} PeopleFrame */
/** @typedef {{type: "ok", friends: Friend[], asking: Person[], asked: Person[], invitations: InvitationFacts[], inviting: SentInvitation[], muted: Person[], blocked: Person[], id?: number | string}} PeopleReply */
/** @typedef {{type: "people", id?: number | string | null}} PeopleRequest */
/** @typedef {{player: string, name: string, program?: boolean}} Person */
/** @typedef {{type: "ok", now: number, id?: number | string}} PingReply */
/** @typedef {{type: "ping", id?: number | string | null}} PingRequest */
/** @typedef {{type: "place", player: string, seat: number, id?: number | string | null}} PlaceRequest */
/** @typedef {{seat: number, name: string, player: string | null, bot: boolean, level: string | null, program?: boolean}} PlayedBy */
/** @typedef {{seat: number, card: string}} PlayedCard */
/** @typedef {{player: string, name: string, hidden_name: string | null, played: number, mute: SanctionFacts | null, ban: SanctionFacts | null, results: RankedResult[], program?: boolean}} PlayerFile */
/** @typedef {{player: string, name: string, room: string | null, program?: boolean}} PlayerNow */
/** @typedef {{lesson: "belote" | "coinche" | null, game: string | null, deal: number, index: number, scored: [number, number]}} PracticeFacts */
/** @typedef {{type: "profile", name: string, recovery: RecoveryFacts | null}} ProfileFrame */
/** @typedef {{type: "ok", name_hidden: boolean, streak: number, ratings: [number, number][], ratings_coinche: [number, number][], games: Summary[], kept_days: number, id?: number | string, player: string, name: string, played: number, won: number, ranked_wins: number, taken: number, made: number, capots: number, best_streak: number, rating: number | null, rating_coinche: number | null, program?: boolean}} ProfileReply */
/** @typedef {{type: "profile", id?: number | string | null}} ProfileRequest */
/** @typedef {{type: "progress", done: number, total: number, ahead?: number, id?: number | string}} ProgressFrame */
/** @typedef {{type: "promise", game: string, hash: string, id?: number | string | null}} PromiseRequest */
/** @typedef {{label: string, commitment: string, seats: string[], promises: (string | null)[], nonces: (string | null)[], secret: string | null}} ProofFacts */
/** @typedef {{type: "ok", rows: string[], id?: number | string}} QrReply */
/** @typedef {{type: "qr", text: string, id?: number | string | null}} QrRequest */
/** @typedef {{type: "quick", options?: OptionsPatch | null, partner?: string | null, id?: number | string | null}} QuickRequest */
/** @typedef {{player: string, name: string, at: number, text: string, program?: boolean}} QuotedLineFacts */
/** @typedef {{game: string | null, day: string | null, ended: number, won: boolean, struck: boolean}} RankedResult */
/** @typedef {{type: "react", phrase: "clap" | "good_game" | "good_luck" | "hello" | "no_hurry" | "smile" | "sorry" | "thanks" | "well_played" | "wow", id?: number | string | null}} ReactRequest */
/** @typedef {{event: "reaction", seat: number, phrase: string}} ReactionEvent */
/** @typedef {{type: "ready", deal: number, id?: number | string | null}} ReadyRequest */
/** @typedef {{code: string, params: Record<string, string | number>}} ReasonFacts */
/** @typedef {{type: "ok", record: GameRecord, id?: number | string}} RecordReply */
/** @typedef {{type: "record", room: string, game?: string | null, id?: number | string | null}} RecordRequest */
/** @typedef {{deck: string, moves: string, auto?: number[], claimed?: number}} RecordedDeal */
/** @typedef {{type: "recover", recovery: string, id?: number | string | null}} RecoverRequest */
/** @typedef {{made: number, old_until: number | null}} RecoveryFacts */
/** @typedef {{type: "ok", recovery: string, id?: number | string}} RecoveryKeyReply */
/** @typedef {{type: "recovery_key", old?: string | null, key?: string | null, id?: number | string | null}} RecoveryKeyRequest */
/** @typedef {{type: "ok", player: string, name: string, token: string, id?: number | string}} RedeemReply */
/** @typedef {{type: "redeem", code: string, id?: number | string | null}} RedeemRequest */
/** @typedef {{type: "rematch", game: string, terms?: number | null, id?: number | string | null}} RematchRequest */
/** @typedef {{act: "remove", player: string}} RemoveAct */
/** @typedef {{type: "remove", player: string, id?: number | string | null}} RemoveRequest */
/** @typedef {{type: "ok", name: string, id?: number | string}} RenameReply */
/** @typedef {{type: "rename", name: string, id?: number | string | null}} RenameRequest */
/** @typedef {{report: string, at: number, reporter: Person, reported: Person, reason: string, place: string | null, lines: QuotedLineFacts[]}} ReportFacts */
/** @typedef {{type: "report", player: string, reason?: string, contest?: string | null, id?: number | string | null}} ReportRequest */
/** @typedef {{type: "ok", reports: ReportFacts[], next: number | null, id?: number | string}} ReportsReply */
/** @typedef {HelloRequest | CreateRequest | SoloRequest | QuickRequest | WaitRequest | ListRoomsRequest | PeekRequest | JoinRequest | WatchRequest | ConfigureRequest | StartRequest | MoveRequest | ReadyRequest | RematchRequest | AgreeRequest | RecordRequest | LookBackRequest | LeaveRequest | PauseRequest | StandInRequest | RemoveRequest | KnockRequest | AdmitRequest | ReactRequest | HintRequest | PromiseRequest | NonceRequest | ShowSecretRequest | QrRequest | PingRequest | UnseatRequest | BansRequest | UnbanRequest | PlaceRequest | DrawRequest | SwapRequest | AnswerSwapRequest | ReserveRequest | TablesRequest | GiveUpRequest | ClaimRequest | UndoRequest | ConcedeRequest | RetryRequest | LearnRequest | DailyRequest | DayRequest | BoardRequest | ProfileRequest | GameRequest | ReviewRequest | ExportRequest | TransferRequest | RedeemRequest | PeekTransferRequest | RenameRequest | DevicesRequest | SignOutRequest | RecoveryKeyRequest | RecoverRequest | DeleteProfileRequest | ChatRequest | SayRequest | ReportRequest | PeopleRequest | MetRequest | FiguresRequest | BefriendRequest | MuteRequest | BlockRequest | InviteRequest | DismissRequest | ChooseFaceRequest | FacesRequest | ContestCreateRequest | ContestRequest | ContestsRequest | ContestEnterRequest | ContestWithdrawRequest | ContestHelpRequest | ContestRoundRequest | ContestTableRequest | ContestSubstituteRequest | ContestCorrectRequest | ContestPairRequest | ContestPartRequest | ContestEntrantRequest | ContestConfigureRequest | ContestNoticeRequest | ContestOrganiserRequest | AdminEnterRequest | AdminLeaveRequest | AdminOverviewRequest | AdminReportsRequest | AdminFindRequest | AdminRulingsRequest | AdminActRequest} HubRequest */
/** @typedef {{type: "reserve", room: string, on?: boolean, terms?: number | null, id?: number | string | null}} ReserveRequest */
/** @typedef {{type: "retry", game: string, deal: number, index: number, key?: string | null, id?: number | string | null}} RetryRequest */
/** @typedef {{type: "review", game: string, seat: number, decisions: number, marks: MarkFacts[], hindsight: HindsightFacts[], id?: number | string}} ReviewFrame */
/** @typedef {{type: "review", game: string, seat?: number | null, id?: number | string | null}} ReviewRequest */
/** @typedef {{event: "room", phase?: "over" | "playing" | "waiting", game?: string | null, options?: GameOptions, settings?: RoomSettings, allows?: ("chat" | "chat_after_game" | "concede" | "configure" | "invite" | "keep_seat" | "knock" | "own_secret" | "pause" | "quick" | "rematch" | "reserve" | "stand_in" | "undo")[], host?: string | null, spectators?: number, solo?: boolean, ranked?: boolean, coach?: boolean, paused?: boolean, starts_at?: number | null, patient?: number[], knocks?: Knocker[], rematch?: number[], awaiting?: number[], fairness?: FairnessFacts | null, terms?: number, next_game?: Outlook | null, unranked?: "bots" | "busy" | "clock" | "coach" | "contest" | "day" | "hint" | "newcomer" | "offline" | "practice" | "program" | "rules" | "secret" | "unasked" | "undo" | null, rated?: boolean, unrated?: "address" | "offline" | null, spared?: number[], played_by?: PlayedBy[] | null, played_options?: GameOptions | null, waiting_for?: number | null, queue?: Person[], swaps?: SwapFacts[], conceding?: number[], stopped?: StopFacts | null, undos?: number, practice?: PracticeFacts | null, fixture?: FixtureFacts | null, deal?: DealFacts | null, hand?: string[], turn?: TurnFacts | null, sheet?: SheetRow[], totals?: [number, number], held?: number, winner?: number | null}} RoomEvent */
/** @typedef {{type: "ok", room: string, id?: number | string}} RoomReply */
/** @typedef {{visibility: "private" | "public", clock: number, coach: boolean, spectators: boolean, bots: string[], signals: "direct" | "indirect" | "none"}} RoomSettings */
/** @typedef {{type: "ok", bans: BanFacts[], words: string[], log: ActFacts[], id?: number | string}} RulingsReply */
/** @typedef {{until: number | null, address_until: number | null}} SanctionFacts */
/** @typedef {{type: "say", text: string, contest?: string | null, key?: string | null, id?: number | string | null}} SayRequest */
/** @typedef {{event: "score", awaiting: number[], number: number, outcome: "dedans" | "litige" | "made" | "passed", capot: number | null, cards: [number, number], declarations: [number, number], belote: [number, number], scored: [number, number], held: number, totals: [number, number], taker: number | null, trump: string | null, last_trick: [number, number], collected: [number, number], why: "capot_missed" | "equal" | "less" | "more" | "not_above_defence" | "reached" | "short" | "swept" | "swept_by_defence" | null, lines: ScoreLine[], value?: number, multiplier?: number}} ScoreEvent */
/** @typedef {{item: "all_cards" | "base" | "belote" | "bid" | "cards" | "collected" | "declarations" | "double" | "held" | "rounding", points: [number, number]}} ScoreLine */
/** @typedef {{event: "seat", seat: number, name: string | null, bot: boolean, online: boolean, player: string | null, level: string | null, stand_in: boolean, left: boolean, chosen: boolean, program?: boolean}} SeatEvent */
/** @typedef {{seat: number, name: string | null, bot: boolean, online: boolean, player: string | null, level: string | null, stand_in: boolean, left: boolean, chosen: boolean, program?: boolean}} SeatFacts */
/** @typedef {{type: "ok", room: string, seat: number | null, claim: number | null, id?: number | string}} SeatReply */
/** @typedef {{player: string, room: string | null}} SentInvitation */
/** @typedef {{visibility?: "private" | "public" | null, clock?: number | null, coach?: boolean | null, spectators?: boolean | null, bots?: "basic" | "beginner" | "expert" | "random" | ["basic" | "beginner" | "expert" | "random", "basic" | "beginner" | "expert" | "random", "basic" | "beginner" | "expert" | "random", "basic" | "beginner" | "expert" | "random"] | null, signals?: "direct" | "indirect" | "none" | null}} SettingsPatch */
/** @typedef {{number: number, outcome: "dedans" | "litige" | "made" | "passed", capot: number | null, cards: [number, number], declarations: [number, number], belote: [number, number], scored: [number, number], held: number, totals: [number, number], taker: number | null, trump: string | null, last_trick: [number, number], collected: [number, number], why: "capot_missed" | "equal" | "less" | "more" | "not_above_defence" | "reached" | "short" | "swept" | "swept_by_defence" | null, lines: ScoreLine[], value?: number, multiplier?: number}} SheetRow */
/** @typedef {{type: "show_secret", game: string, secret: string, id?: number | string | null}} ShowSecretRequest */
/** @typedef {{seat: number, kind: "cent" | "cinquante" | "four" | "tierce", cards: string[], points: number}} Shown */
/** @typedef {{type: "sign_out", device?: string | null, others?: boolean, token?: string | null, id?: number | string | null}} SignOutRequest */
/** @typedef {{type: "snapshot", phase: "over" | "playing" | "waiting", game: string | null, options: GameOptions, settings: RoomSettings, allows: ("chat" | "chat_after_game" | "concede" | "configure" | "invite" | "keep_seat" | "knock" | "own_secret" | "pause" | "quick" | "rematch" | "reserve" | "stand_in" | "undo")[], host: string | null, spectators: number, solo: boolean, ranked: boolean, coach: boolean, paused: boolean, starts_at: number | null, patient: number[], knocks: Knocker[], rematch: number[], awaiting: number[], fairness: FairnessFacts | null, terms: number, next_game: Outlook | null, unranked: "bots" | "busy" | "clock" | "coach" | "contest" | "day" | "hint" | "newcomer" | "offline" | "practice" | "program" | "rules" | "secret" | "unasked" | "undo" | null, rated: boolean, unrated: "address" | "offline" | null, spared: number[], played_by: PlayedBy[] | null, played_options: GameOptions | null, waiting_for: number | null, queue: Person[], swaps: SwapFacts[], conceding: number[], stopped: StopFacts | null, undos: number, practice: PracticeFacts | null, fixture: FixtureFacts | null, room: string, seq: number, seat: number | null, claim: number | null, kind: "contest" | "daily" | "friends" | "quick" | "solo", day: string | null, seats: SeatFacts[], deal: DealFacts | null, hand: string[], turn: TurnFacts | null, sheet: SheetRow[], totals: [number, number], held: number, winner: number | null, link_key?: string}} Snapshot */
/** @typedef {{type: "solo", options?: OptionsPatch | null, settings?: SettingsPatch | null, key?: string | null, id?: number | string | null}} SoloRequest */
/** @typedef {{type: "stand_in", seat: number, on?: boolean, id?: number | string | null}} StandInRequest */
/** @typedef {{rank: number, entrant: string, players: string[], names: string[], points: number, wins: number, withdrawn: boolean, conceded: number, scores: number[], away?: string[], title?: string, alone?: boolean, undrawn?: boolean, why?: "absent" | "organiser" | "own"}} StandingRow */
/** @typedef {{type: "start", bots?: "basic" | "beginner" | "expert" | "random" | ["basic" | "beginner" | "expert" | "random", "basic" | "beginner" | "expert" | "random", "basic" | "beginner" | "expert" | "random", "basic" | "beginner" | "expert" | "random"] | null, terms?: number | null, id?: number | string | null}} StartRequest */
/** @typedef {{why: "conceded" | "forfeit" | "organiser", winner: number | null}} StopFacts */
/** @typedef {{act: "strike", game?: string | null, player?: string | null, day?: string | null}} StrikeAct */
/** @typedef {{kind: "substitution", round: number, table: number, by: string, entrants: string[], seat: number, player: string, replaces: string, stays: boolean, seated: boolean}} SubstitutionFacts */
/** @typedef {{game: string, kind: "contest" | "daily" | "friends" | "quick" | "solo", day: string | null, ended: number, target: number, options: GameOptions, ranked: boolean, abandoned: boolean, shareable: boolean, deals: number, totals: [number, number], winner: number | null, seats: SummarySeat[], seat: number | null, won: boolean | null, rating_change: number | null, void: boolean, stopped?: StopFacts}} Summary */
/** @typedef {{seat: number, name: string | null, player: string | null, level: string | null, gone: boolean, joined: Joined[], program?: boolean}} SummarySeat */
/** @typedef {{player: string, other: string}} SwapFacts */
/** @typedef {{type: "swap", player: string | null, id?: number | string | null}} SwapRequest */
/** @typedef {{room: string, kind: "contest" | "daily" | "friends" | "quick" | "solo", public: boolean, phase: "over" | "playing" | "waiting", options: GameOptions, totals: [number, number], people: Person[], spectators: number}} TableNow */
/** @typedef {{type: "ok", tables: OwnTable[], id?: number | string}} TablesReply */
/** @typedef {{type: "tables", id?: number | string | null}} TablesRequest */
/** @typedef {{at: number, players: number, games: number, moves: number, bot_load: number}} Tally */
/** @typedef {{event: "thinking", seat: number, compiling?: number}} ThinkingEvent */
/** @typedef {{type: "ok", code: string, expires: number, id?: number | string}} TransferReply */
/** @typedef {{type: "transfer", id?: number | string | null}} TransferRequest */
/** @typedef {{event: "trick", leader: number, winner: number, cards: string[], points: number}} TrickEvent */
/** @typedef {{leader: number, winner: number, cards: string[], points: number}} TrickFacts */
/** @typedef {{event: "turn", number: number, seat: number, deadline: number | null, legal?: string[], forbidden?: Record<string, string>, claim?: boolean}} TurnEvent */
/** @typedef {{number: number, seat: number, deadline: number | null, legal?: string[], forbidden?: Record<string, string>, claim?: boolean}} TurnFacts */
/** @typedef {{act: "unban", player: string}} UnbanAct */
/** @typedef {{type: "unban", player: string, id?: number | string | null}} UnbanRequest */
/** @typedef {{type: "undo", undos: number, id?: number | string | null}} UndoRequest */
/** @typedef {{act: "unmute", player: string}} UnmuteAct */
/** @typedef {{type: "unseat", player: string, id?: number | string | null}} UnseatRequest */
/** @typedef {{type: "verdict", room: string, accepted: boolean}} VerdictFrame */
/** @typedef {{type: "wait", on?: boolean, id?: number | string | null}} WaitRequest */
/** @typedef {{type: "watch", room: string, id?: number | string | null}} WatchRequest */
/** @typedef {{act: "words", add?: string[], remove?: string[]}} WordsAct */
/** @typedef {{hello: HelloRequest, create: CreateRequest, solo: SoloRequest, quick: QuickRequest, wait: WaitRequest, list: ListRoomsRequest, peek: PeekRequest, join: JoinRequest, watch: WatchRequest, configure: ConfigureRequest, start: StartRequest, move: MoveRequest, ready: ReadyRequest, rematch: RematchRequest, agree: AgreeRequest, record: RecordRequest, look_back: LookBackRequest, leave: LeaveRequest, pause: PauseRequest, stand_in: StandInRequest, remove: RemoveRequest, knock: KnockRequest, admit: AdmitRequest, react: ReactRequest, hint: HintRequest, promise: PromiseRequest, nonce: NonceRequest, show_secret: ShowSecretRequest, qr: QrRequest, ping: PingRequest, unseat: UnseatRequest, bans: BansRequest, unban: UnbanRequest, place: PlaceRequest, draw: DrawRequest, swap: SwapRequest, answer_swap: AnswerSwapRequest, reserve: ReserveRequest, tables: TablesRequest, give_up: GiveUpRequest, claim: ClaimRequest, undo: UndoRequest, concede: ConcedeRequest, retry: RetryRequest, learn: LearnRequest, daily: DailyRequest, day: DayRequest, board: BoardRequest, profile: ProfileRequest, game: GameRequest, review: ReviewRequest, export: ExportRequest, transfer: TransferRequest, redeem: RedeemRequest, peek_transfer: PeekTransferRequest, rename: RenameRequest, devices: DevicesRequest, sign_out: SignOutRequest, recovery_key: RecoveryKeyRequest, recover: RecoverRequest, delete_profile: DeleteProfileRequest, chat: ChatRequest, say: SayRequest, report: ReportRequest, people: PeopleRequest, met: MetRequest, figures: FiguresRequest, befriend: BefriendRequest, mute: MuteRequest, block: BlockRequest, invite: InviteRequest, dismiss: DismissRequest, choose_face: ChooseFaceRequest, faces: FacesRequest, contest_create: ContestCreateRequest, contest: ContestRequest, contests: ContestsRequest, contest_enter: ContestEnterRequest, contest_withdraw: ContestWithdrawRequest, contest_help: ContestHelpRequest, contest_round: ContestRoundRequest, contest_table: ContestTableRequest, contest_substitute: ContestSubstituteRequest, contest_correct: ContestCorrectRequest, contest_pair: ContestPairRequest, contest_part: ContestPartRequest, contest_entrant: ContestEntrantRequest, contest_configure: ContestConfigureRequest, contest_notice: ContestNoticeRequest, contest_organiser: ContestOrganiserRequest, admin_enter: AdminEnterRequest, admin_leave: AdminLeaveRequest, admin_overview: AdminOverviewRequest, admin_reports: AdminReportsRequest, admin_find: AdminFindRequest, admin_rulings: AdminRulingsRequest, admin_act: AdminActRequest}} Requests */
/** @typedef {{hello: HelloReply, create: SeatReply, solo: SeatReply, quick: Ok, wait: Ok, list: ListReply, peek: PeekReply, join: SeatReply, watch: RoomReply, configure: Ok, start: Ok, move: Ok, ready: Ok, rematch: Ok, agree: Ok, record: RecordReply, look_back: LookBackReply, leave: Ok, pause: Ok, stand_in: Ok, remove: Ok, knock: RoomReply, admit: Ok, react: Ok, hint: Ok, promise: Ok, nonce: Ok, show_secret: Ok, qr: QrReply, ping: PingReply, unseat: Ok, bans: BansReply, unban: Ok, place: Ok, draw: Ok, swap: Ok, answer_swap: Ok, reserve: RoomReply, tables: TablesReply, give_up: Ok, claim: Ok, undo: Ok, concede: Ok, retry: SeatReply, learn: SeatReply, daily: DailyReply, day: DayReply, board: BoardReply, profile: ProfileReply, game: GameReply, review: Ok, export: ExportReply, transfer: TransferReply, redeem: RedeemReply, peek_transfer: PeekTransferReply, rename: RenameReply, devices: DevicesReply, sign_out: Ok, recovery_key: RecoveryKeyReply, recover: RedeemReply, delete_profile: Ok, chat: ChatReply, say: Ok, report: Ok, people: PeopleReply, met: MetReply, figures: FiguresReply, befriend: Ok, mute: Ok, block: Ok, invite: Ok, dismiss: Ok, choose_face: Ok, faces: FacesReply, contest_create: ContestCodeReply, contest: ContestReply, contests: ContestsReply, contest_enter: EntrantReply, contest_withdraw: Ok, contest_help: Ok, contest_round: Ok, contest_table: Ok, contest_substitute: Ok, contest_correct: Ok, contest_pair: Ok, contest_part: Ok, contest_entrant: Ok, contest_configure: Ok, contest_notice: Ok, contest_organiser: Ok, admin_enter: CredentialReply, admin_leave: Ok, admin_overview: OverviewReply, admin_reports: ReportsReply, admin_find: FilesReply, admin_rulings: RulingsReply, admin_act: ActReply}} Replies */

export {};

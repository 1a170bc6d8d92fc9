// What the engine sends, from `src/render/web/` and `src/app/workspace/`. Squares are names such as "e4".

/**
 * @typedef {"white" | "black"} Side
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Severity
 * @typedef {{rating: number, pool: string | null}} Rating
 * @typedef {{name: string, label: string, least: number, most: number}} Pool
 * @typedef {{fen: string | null, chess960: boolean, moves: string[]}} Game
 * @typedef {{uci: string, san: string, from: string, to: string, ply: number}} Move
 * @typedef {Move & {numeric: string, rook?: string, promotion?: string}} LegalMove
 * @typedef {{pieces: string, turn: Side, check: string | null, last: Move | null}} Frame
 * @typedef {Frame & {fen: string, moves: LegalMove[], ending: string | null, opening: string | null}} Position
 * @typedef {{text: string, expectation: number}} Evaluation For White.
 * @typedef {{square: string, role: string, probability: number}} Touch
 * @typedef {{move: Move, severity: Severity | null, missesMate: boolean, remark: string, veiled: string,
 *   evaluation: Evaluation, line: Frame[]}} Verdict
 * @typedef {{position: Position, played: Verdict, better: Verdict, others: Verdict[]}} Lesson
 */

/**
 * @template T
 * @typedef {Record<Side, T>} BothSides
 */

/**
 * @typedef {{touches: Touch[], moves: (Move & {probability: number, time: string | null})[], results: number[]}} Forecast
 * @typedef {{ratings: number[], curves: (Move & {probabilities: number[]})[]}} ByRating
 * @typedef {{move: Move, warning: string}} Warning
 * @typedef {{difficulty: number, trap: Warning | null, testing: Warning | null}} Challenge
 * @typedef {{depth: number, lines: {evaluation: Evaluation, frames: Frame[]}[], reason: string,
 *   threat: string | null}} Lines
 * @typedef {{start: Game, preface: string, current: number | null, flaw: string | null, tags: [string, string][],
 *   nodes: {parent: number | null, move: Move, nags: number[], comment: string}[]}} StoredTree
 * @typedef {{name: string, text: string, game: Game}} NamedOpening
 */

/**
 * @typedef {"lichess" | "chesscom"} SiteName
 * @typedef {{site: SiteName, name: string}} AccountName
 * @typedef {AccountName & {newest: number | null, oldest: number | null, isWhole: boolean, months: string[]}} Account
 * @typedef {{games: number, names: string[], rating: Rating | null, regulars: [string, number][],
 *   sources: Record<string, {games: number, isRemovable: boolean}>, accounts: Account[], faults: string[]}} Library
 * @typedef {{side?: string, speed?: string, opening?: string, result?: string, name?: string, skip?: number}} Query
 * @typedef {{id: string, names: BothSides<string>, ratings: BothSides<number | null>, side: Side | null, result: string,
 *   date: string | null, speed: string | null, opening: string | null, moves: number}} Row
 * @typedef {{total: number, won: number, drawn: number, lost: number, openings: [string, number][], rows: Row[]}} Listing
 * @typedef {{added: number, known: number, flawed: number, warnings: string[], first: string | null}} Added
 * @typedef {{id: string, name: string, rating: Rating | null, games: string | null, isTuned: boolean}} Double
 */

/**
 * @typedef {Frame & {evaluation: Evaluation | null, touches: Touch[], best: Move | null, comment: string,
 *   clock: number | null, sign: string, severity: Severity | null, remark: string, lesson: Lesson | null}} ReviewedFrame
 * @typedef {{rating: number, low: number, high: number, pool: string | null}} Estimate
 * @typedef {{accuracy: number | null, inaccuracies: number, mistakes: number, blunders: number,
 *   played_at: Estimate | null}} Performance
 * @typedef {{id: string, game: Game, names: BothSides<string>, ratings: BothSides<number | null>, details: string[],
 *   result: string, opening: string | null, side: Side | null, positions: ReviewedFrame[], pending: number,
 *   performances: BothSides<Performance> | null, turningPoint: number | null}} Review
 */

/**
 * @typedef {{moves?: number, count: number, cost: number, expected_count: number, expected_cost: number}} Form
 * @typedef {{game: string, ply: number, occasion: string, verdict: string, times: number, before: Frame,
 *   played: Move}} Example
 * @typedef {"better" | "worse"} Difference
 * @typedef {{name: string, phase: string, difference: Difference | null, remedy: string, form: Form,
 *   examples: Example[]}} Cost
 * @typedef {{side: Side, name: string, isOther: boolean, moves: string, games: number, score: number | null, game: string,
 *   usualMove: number | null, firstMistake: Example | null}} Opening
 * @typedef {{from: string | null, games: number, rating: number, score: number | null, form: Form}} Period
 * @typedef {{id: string, game: string, ply: number, occasion: string, ease: string, answer: string, start: Game,
 *   turns: Position[], plies: number, line: Frame[], played: Verdict}} Drill
 * @typedef {{player: string, games: number, overall: string, form: Form, differences: [Difference, string][],
 *   theRest: string, costs: [string, Form][], lessons: Cost[], repertoire: Opening[], repeated: Example[],
 *   trendTitle: string, trend: Period[], change: string,
 *   clock: {text: string, shortOfTime: Form, otherwise: Form} | null, drills: Drill[]}} Study
 * @typedef {{game: string, streak: number, due: number}} Card
 * @typedef {{names: string[], latest: number}} Subject
 * @typedef {{available: number, wanted: number, pending: string[], study: Study | null,
 *   cards: Record<string, Card>}} StudyProgress
 */

/**
 * @typedef {{player: string | null, rating: Rating | null, side: Side, isQuick: boolean}} Target
 * @typedef {{opening: string | null, frames: Frame[], wrong: Frame[], right: Frame[], share: number | null,
 *   sentences: string[]}} Finding
 * @typedef {{move: Move, games: number, won: number, drawn: number, lost: number, latest: string | null,
 *   chance: number | null}} TreeRow
 * @typedef {{side: Side, basis: string, coverage: string, lines: Finding[], weakSpots: Finding[],
 *   dangers: Finding[] | null, noWeakSpot: string | null, noDanger: string, tree: TreeRow[], pgn: string}} PreparedSide
 * @typedef {{title: string, rating: Rating, sides: PreparedSide[], pgn: string}} Preparation
 * @typedef {{name: string, side: Side, rating: Rating, player: string | null}} RepertoireTerms
 * @typedef {Move & {next: number, probability: number, comment: string}} BookMove
 * @typedef {{key: string, isOwn: boolean, start: Game | null, moves: BookMove[]}} BookPosition
 * @typedef {RepertoireTerms & {id: string, pgn: string, positions: BookPosition[],
 *   gaps: {game: Game, text: string, chance: number}[], cards: Record<string, Card>}} Repertoire
 */

/**
 * @typedef {{side: Side, rating: Rating | null, double: string | null, against: Rating | null, start: Game,
 *   odds: string | null, clock: string | null, warns: boolean, part: string | null, date: string, time: string}} Terms
 * @typedef {{move: string} | {touch: string} | "engineMove" | "hint" | "undo" | "draw" | "resign" | "wait"} Act
 * @typedef {{kind: string, text: string, piece: string | null, move: Move | null}} PlayEvent
 * @typedef {{revision: number, terms: Terms, opponent: string, introduction: string, rating: number | null, game: Game,
 *   frames: Frame[], position: Position, mover: "human" | "engine" | null, clocks: BothSides<number | null>,
 *   thought: number, wait: number, named: [string, string] | null, premoves: Record<string, string[]>, canUndo: boolean, isDrawOffered: boolean,
 *   result: string, conclusion: string | null, id: string | null, pgn: string, unsaved: string | null,
 *   events: PlayEvent[]}} Play
 */

/**
 * Each request's fields, and its answer.
 * @typedef {{
 *   about: [{}, {folder: string, pools: Pool[]}],
 *   position: [{game: Game}, Position],
 *   forecast: [{game: Game, rating: Rating, seconds: number | null}, Forecast],
 *   challenge: [{game: Game, rating: Rating, seconds: number | null}, Challenge],
 *   byRating: [{game: Game, pool: string | null}, ByRating],
 *   lines: [{game: Game, millis: number}, Lines],
 *   judge: [{game: Game, moves: string[]}, Verdict[]],
 *   lesson: [{game: Game, played: string}, Lesson | null],
 *   tree: [{id?: string, text?: string, path?: string[]}, StoredTree],
 *   openings: [{words: string}, NamedOpening[]],
 *   odds: [{odds: string, giver: Side}, Game],
 *   library: [{}, Library],
 *   games: [Query, Listing],
 *   claim: [{name: string, isMine: boolean}, null],
 *   account: [{account: Account}, null],
 *   removeSource: [{source: string}, null],
 *   review: [{id: string}, {review: Review, pgn: string | null}],
 *   reviewPage: [{id: string}, string],
 *   study: [{subject: Subject}, StudyProgress],
 *   studyGame: [{subject: Subject, id: string}, null],
 *   studyPage: [{subject: Subject}, string],
 *   card: [{id: string, was: Card | null, card: Card}, Card | null],
 *   prepare: [{target: Target}, {progress: number, preparation: Preparation | null}],
 *   preparationPage: [{target: Target}, string],
 *   repertoires: [{}, (RepertoireTerms & {id: string})[]],
 *   repertoire: [{id: string}, Repertoire],
 *   addRepertoire: [RepertoireTerms & {pgn: string | null}, string],
 *   removeRepertoire: [{id: string}, null],
 *   doubles: [{}, {doubles: Double[], faults: string[]}],
 *   makeDouble: [{names: string[]}, Double],
 *   removeDouble: [{id: string}, null],
 *   currentGame: [{}, Play | null],
 *   newGame: [{terms: Terms}, Play | null],
 *   act: [{revision: number, act: Act, thought: number}, Play | null],
 * }} Requests
 */

/**
 * @typedef {<Type extends keyof Requests>(type: Type, fields: Requests[Type][0], signal?: AbortSignal)
 *   => Promise<Requests[Type][1]>} Ask
 * @typedef {object} Engine All of Touchmove, wherever it runs.
 * @property {Ask} ask
 * @property {(name: string, bytes: Blob, how?: {kind?: "download", encoding?: string}) => Promise<Added>} addGames
 * @property {(name: string, bytes: Blob) => Promise<Double>} addDouble
 * @property {(name: string, bytes: Blob, how?: {encoding?: string}) => Promise<string>} readRepertoire
 * @property {() => Promise<Blob>} backup
 * @property {(bytes: Blob) => Promise<{games: number, doubles: number, drills: number}>} restore
 *
 * @typedef {object} Connection The way to it. Answers are JSON, and a refusal is thrown as a `Failure`.
 * @property {(request: {type: keyof Requests, id?: string}, signal?: AbortSignal) => Promise<string>} ask
 * @property {(upload: Record<string, string>, bytes: ArrayBuffer) => Promise<string>} upload
 * @property {() => Promise<Blob>} backup
 *
 * @typedef {object} Visit One stay on a screen.
 * @property {URLSearchParams} place What the address says.
 * @property {AbortSignal} signal It is aborted on leaving.
 */

export {};

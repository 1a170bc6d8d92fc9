//! A practice game as a state machine: an action and the time that passed go in, and events come out.

use std::{mem, time::Duration};

use shakmaty::{ByColor, Color, Square};

use super::{Error, OpponentModel, Plan, Player, TimeControl, hints::Hints};
use crate::{
    chess::{Game, Move},
    engine::SearchOptions,
    forecast::{Forecaster, Nets},
    hint::PieceHint,
    pgn::Outcome,
    player::{Opponent, PracticalPlay, Scoresheet, Style},
    rating::Rating,
    render::{
        english::{self, practice as words},
        scoresheet,
    },
    search::Clock,
};

/// The terms of a practice game. By default a person has White against full strength, with no clock.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct PracticeOptions {
    /// Who plays White. Without a word, it is the other kind than Black, or else a person.
    pub white: Option<Player>,
    /// Who plays Black. Without a word, it is the other kind than White.
    pub black: Option<Player>,
    /// The engine's. Without one it plays as its profile's player, or else at full strength.
    pub rating: Option<Rating>,
    /// The person whom the engine, at full strength, plays the most testing moves against.
    pub against: Option<OpponentModel>,
    /// Without one, there is no clock.
    pub time_control: Option<TimeControl>,
    /// Whether a blunder is warned of before it is played.
    pub warns: bool,
    /// Whether the engine plays a lost game to the end.
    pub never_resigns: bool,
    /// Whether a person shares each move with the net, and which half is theirs.
    pub hand_and_brain: Option<Part>,
    /// The engine's style.
    pub plan: Option<Plan>,
    /// For how many opening moves the engine at full strength draws its choice from the hint.
    pub variety: u32,
    /// Makes the engine's draws repeatable. In a browser, 0 does too.
    pub seed: u64,
    /// For the engine's moves and for hints.
    pub search: SearchOptions,
}

impl PracticeOptions {
    pub(crate) fn players(&self) -> ByColor<Player> {
        let other = |player| if player == Player::Human { Player::Engine } else { Player::Human };
        let white = self.white.or(self.black.map(other)).unwrap_or(Player::Human);
        ByColor { white, black: self.black.unwrap_or(other(white)) }
    }
}

/// A person's part in hand and brain, where one partner names a piece and the other moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// They find a move for [the piece that the net names](PracticeGame::named_piece).
    Hand,
    /// They [name a piece](Action::Touch), and the search finds its move.
    Brain,
}

/// What the side to move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action<'a> {
    /// A person's move, in any notation.
    Move(&'a str),
    /// The brain names the piece on this square.
    Touch(Square),
    /// The engine thinks and moves. Its thinking goes on its clock, with what is left of [its wait](PracticeGame::engine_wait).
    EngineMove,
    /// Asks for the piece; again, for the reason; again, for the move.
    Hint,
    /// Takes back a person's last move, and any answer to it.
    Undo,
    /// Offers a draw, or accepts one.
    Draw,
    /// Gives up.
    Resign,
    /// Only lets the time pass.
    Wait,
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What it was.
    pub kind: EventKind,
    /// The same in a sentence.
    pub text: String,
    /// The piece that a hint points at.
    #[serde(skip)]
    pub piece: Option<Square>,
    /// The move that a hint gives away, or that a warning is about.
    #[serde(skip)]
    pub mv: Option<Move>,
}

/// The kinds of [`Event`]. A move that gets a warning is not played until it is given again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum EventKind {
    Moved,
    Hint,
    Warning,
    TakenBack,
    DrawOffered,
    DrawDeclined,
    Over,
}

/// A game against the engine at a rating, against a player's double, or between any two.
///
/// ```
/// use std::time::Duration;
///
/// use touchmove::{Game, Nets, app::{self, Action, EventKind, PracticeGame, PracticeOptions}};
///
/// let mut options = PracticeOptions::default();
/// options.rating = Some(1500.into());
/// options.time_control = "1+0".parse().ok();
/// let mut practice = PracticeGame::new(&Nets::default(), Game::new(), &options);
/// practice.act(Action::Move("e4"), Duration::from_secs(20))?;
/// assert_eq!(practice.act(Action::EngineMove, Duration::ZERO)?[0].kind, EventKind::Moved);
/// let events = practice.act(Action::Wait, Duration::from_secs(40))?;
/// assert_eq!(events[0].text, "The game is over: White has lost on time.");
/// assert_eq!(practice.result(), "0-1");
/// assert!(practice.pgn("2025.03.01").contains("[Result \"0-1\"]"));
/// # Ok::<_, app::Error>(())
/// ```
pub struct PracticeGame {
    pub(crate) sheet: Scoresheet,
    opponent: Opponent,
    hints: Hints,
    options: PracticeOptions,
    /// How long the mover has thought.
    pub(super) taken: Duration,
    /// Whose draw offer stands. The other side declines it by moving.
    pub(super) offer: Option<Color>,
    /// The engine's next move if it has been chosen, and what `taken` is to be by then.
    decided: Option<(Move, Duration)>,
    events: Vec<Event>,
}

impl PracticeGame {
    /// It goes on from the current position of `game`. With a profile among the `nets`, the engine is that player's double.
    pub fn new(nets: &Nets, game: Game, options: &PracticeOptions) -> Self {
        let mut style = Style::default();
        (style.plan, style.elo, style.variety) = (options.plan.clone(), options.rating, options.variety);
        style.forecaster = Forecaster::with(nets);
        style.practical = options.against.clone().map(|opponent| PracticalPlay::new(nets, opponent));
        style.seed(options.seed);
        let opponent = Opponent::new(nets.engine(&options.search), style, options.search.limits.clone());
        let sheet = Scoresheet::new(game, options.players(), opponent.identity.clone(), options.time_control);
        let hints = Hints::new(nets, options.search.clone());
        let (taken, offer, decided, events) = Default::default();
        Self { sheet, opponent, hints, options: options.clone(), taken, offer, decided, events }
    }

    /// The moves so far.
    pub fn game(&self) -> &Game {
        self.sheet.game()
    }

    /// Who is to move, unless the game is over.
    pub fn mover(&self) -> Option<Player> {
        self.sheet.conclusion().is_none().then(|| self.sheet.mover())
    }

    /// The piece that the hand must move now: the one that a grandmaster most likely would.
    pub fn named_piece(&self) -> Option<PieceHint> {
        let is_hand = self.options.hand_and_brain == Some(Part::Hand) && self.mover() == Some(Player::Human);
        is_hand.then(|| self.hints.likeliest_piece(self.game())).flatten()
    }

    /// The legal moves, or in hand and brain those of the named piece.
    pub fn allowed_moves(&self) -> Vec<Move> {
        let named = self.named_piece();
        let mut moves = self.game().legal_moves();
        moves.retain(|mv| named.is_none_or(|piece| piece.square == mv.from()));
        moves
    }

    /// That side's time, if there is a clock.
    pub fn time_left(&self, side: Color) -> Option<Duration> {
        let running = if side == self.game().turn() { self.taken } else { Duration::ZERO };
        Some(self.sheet.clock(side)?.remaining.saturating_sub(running))
    }

    /// How much longer the engine takes over its move. On a clock, a rated opponent or a double spends its time as that
    /// person would. Wait so long before [`Action::EngineMove`] to show that; the clock is charged either way.
    pub fn engine_wait(&mut self) -> Duration {
        let is_paced =
            self.mover() == Some(Player::Engine) && self.opponent.is_person() && self.sheet.time_control.is_some();
        is_paced.then(|| self.decide()).flatten().map_or(Duration::ZERO, |(_, taken)| taken.saturating_sub(self.taken))
    }

    /// As PGN writes it: `1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on.
    pub fn result(&self) -> &'static str {
        Outcome::spell(self.sheet.conclusion().map(Outcome::from))
    }

    /// The game as it stands, with a `date` such as `2025.03.01`.
    pub fn pgn(&self, date: &str) -> String {
        scoresheet(&self.sheet, date, None)
    }

    /// Takes the time that has `elapsed` since the last call returned off the mover's clock, and then does the `action`
    /// unless the flag has fallen.
    ///
    /// # Errors
    /// If the move is not legal, or the action is not the mover's to take. Only the clock has then changed.
    pub fn act(&mut self, action: Action, elapsed: Duration) -> Result<Vec<Event>, Error> {
        let (mover, side) = (self.mover().ok_or(Error::Refused("the game is over"))?, self.game().turn());
        self.taken = self.taken.saturating_add(elapsed);
        match (action, mover) {
            _ if self.time_left(side) == Some(Duration::ZERO) => self.sheet.lose_on_time(),
            (Action::Wait, _) => {}
            (Action::EngineMove, Player::Engine) => self.engine_move(side),
            (Action::EngineMove, _) | (_, Player::Engine) => return Err(Error::Refused("it is the other side's move")),
            (Action::Move(text), _) => self.human_move(text)?,
            (Action::Touch(square), _) => self.touch(square)?,
            (Action::Hint, _) => {
                let hint = self.hints.next(self.sheet.game(), self.allowed_moves());
                self.events.extend(hint.map(|(text, piece, mv)| Event {
                    kind: EventKind::Hint,
                    text,
                    piece: Some(piece),
                    mv,
                }));
            }
            (Action::Undo, _) if self.sheet.undo() => {
                self.offer = None;
                self.start_turn(EventKind::TakenBack, "Taken back.".into());
            }
            (Action::Undo, _) => return Err(Error::Refused("there is no move of yours to take back")),
            (Action::Draw, _) => self.offer_draw(side),
            (Action::Resign, _) => self.sheet.resign(),
        }
        if let Some(conclusion) = self.sheet.conclusion() {
            self.tell(EventKind::Over, words::conclusion(conclusion));
        }
        Ok(mem::take(&mut self.events))
    }

    fn tell(&mut self, kind: EventKind, text: String) {
        self.events.push(Event { kind, text, piece: None, mv: None });
    }

    fn start_turn(&mut self, kind: EventKind, text: String) {
        self.tell(kind, text);
        self.hints.new_position();
        self.offer.take_if(|&mut side| side == self.sheet.game().turn());
        (self.taken, self.decided) = (Duration::ZERO, None);
    }

    fn play(&mut self, mv: Move, name: &str) {
        let text = format!("{name} plays {} ({})", self.game().numbered(&[mv]), self.game().numeric(mv));
        if self.sheet.play(mv, self.taken) {
            self.start_turn(EventKind::Moved, text);
        }
    }

    fn human_move(&mut self, text: &str) -> Result<(), Error> {
        let (mv, allowed) = (self.game().parse_move(text)?, self.allowed_moves());
        if self.options.hand_and_brain == Some(Part::Brain) {
            return Err(Error::Refused("the brain names only a piece"));
        } else if !allowed.contains(&mv) {
            return Err(Error::Refused("the net has named another piece"));
        }
        match self.options.warns.then(|| self.hints.warning(self.sheet.game(), mv, &allowed)).flatten() {
            Some(text) => self.events.push(Event { kind: EventKind::Warning, text, piece: None, mv: Some(mv) }),
            None => self.play(mv, english::side(self.game().turn())),
        }
        Ok(())
    }

    fn touch(&mut self, square: Square) -> Result<(), Error> {
        if self.options.hand_and_brain != Some(Part::Brain) {
            return Err(Error::Refused("only the brain names a piece"));
        }
        let mv = self
            .hints
            .best_move_from(self.game(), square)
            .ok_or(Error::Refused("no piece of yours can move from there"))?;
        self.play(mv, english::side(self.game().turn()));
        Ok(())
    }

    fn decide(&mut self) -> Option<(Move, Duration)> {
        if self.decided.is_none() {
            let side = self.game().turn();
            let clock =
                self.sheet.clock(side).zip(self.time_left(side)).map(|(clock, remaining)| Clock { remaining, ..clock });
            let (mv, taken) = self.opponent.think(self.sheet.game(), clock, self.sheet.conditions())?;
            // A person's time counts from the start of the move, however long the caller took to ask.
            self.decided = Some((mv, if self.opponent.is_person() { taken } else { self.taken.saturating_add(taken) }));
        }
        self.decided
    }

    /// Between two engines, a game is played to its end.
    fn engine_move(&mut self, side: Color) {
        let Some((mv, taken)) = self.decide() else { return };
        let (name, faces_human) =
            (words::name(&self.opponent.identity).to_owned(), self.sheet.other_player() == Player::Human);
        if faces_human && !self.options.never_resigns && self.opponent.etiquette.resigns() {
            return self.sheet.resign();
        }
        self.taken = self.taken.max(taken);
        self.play(mv, &name);
        if faces_human && self.mover().is_some() && self.opponent.etiquette.offers_draw(self.sheet.game()) {
            self.offer = Some(side);
            self.tell(EventKind::DrawOffered, format!("{name} offers a draw."));
        }
    }

    fn offer_draw(&mut self, side: Color) {
        let faces_engine = self.sheet.other_player() == Player::Engine;
        if self.offer == Some(!side) || faces_engine && self.opponent.accepts_draw(self.sheet.game()) {
            self.sheet.agree_draw();
        } else if faces_engine {
            self.tell(
                EventKind::DrawDeclined,
                format!("{} declines, and plays on.", words::name(&self.opponent.identity)),
            );
        } else {
            self.offer = Some(side);
            self.tell(EventKind::DrawOffered, format!("{} offers a draw, and is to move first.", english::side(side)));
        }
    }
}

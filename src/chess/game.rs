//! A position together with the moves that led to it.

use std::{num::NonZeroU32, sync::LazyLock};

use shakmaty::{Bitboard, Board, CastlingMode, Color, Piece, Role, Setup, Square, san::San};

use super::{
    DroppedCastling, FenError, Key, Language, Move, MoveError, NumericMove, Position, SpeltMove, fen, strip_move_number,
};

/// A game of chess or Chess960: a start position and the legal moves played from it.
///
/// ```
/// let mut game = touchmove::Game::new();
/// for text in ["e4", "e7e5", "7163"] {
///     game.play(text)?;
/// }
/// let reply = game.parse_move("Nc6")?;
/// assert_eq!(game.numeric(reply).to_string(), "2836");
/// # Ok::<_, touchmove::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    start_fullmoves: NonZeroU32,
    castling_mode: CastlingMode,
    position: Position,
    moves: Vec<Move>,
    /// The key of the position before each move.
    keys: Vec<Key>,
}

/// How the rules ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is mated.
    #[display("{} has won by checkmate", winner.fold_wb("White", "Black"))]
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no legal move, and is not in check.
    #[display("drawn by stalemate")]
    Stalemate,
    /// Neither side has the material to mate.
    #[display("drawn by insufficient material")]
    InsufficientMaterial,
    /// Fifty moves have passed with no capture or pawn move.
    #[display("drawn by the fifty-move rule")]
    FiftyMoves,
    /// The position has stood three times.
    #[display("drawn by threefold repetition")]
    Repetition,
}

static STANDARD_START: LazyLock<Game> = LazyLock::new(|| Game::from_valid_setup(&Setup::initial()));

impl Game {
    /// A game at the standard start position.
    pub fn new() -> Self {
        STANDARD_START.clone()
    }

    /// A game from a FEN or an EPD line. It is Chess960 if its castling rights name files, or its pieces stand in one of
    /// Chess960's starting arrays. Otherwise a right whose king or rook is not on its standard square is dropped.
    ///
    /// # Errors
    /// If the FEN is malformed, the position is illegal, or a side has more than 16 pieces.
    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        Self::set_up(fen, CastlingMode::Standard).map(|(game, _)| game)
    }

    /// A game of Chess960 from a set-up position, in which `KQkq` stand for the outermost rooks.
    ///
    /// # Errors
    /// As for [`Self::from_fen`].
    pub fn from_chess960_fen(fen: &str) -> Result<Self, FenError> {
        Self::set_up(fen, CastlingMode::Chess960).map(|(game, _)| game)
    }

    pub(crate) fn set_up(fen: &str, mode: CastlingMode) -> Result<(Self, Option<DroppedCastling>), FenError> {
        let (setup, dropped) = fen::parse(fen, mode)?;
        let mut game = Self::from_valid_setup(&setup);
        if mode.is_chess960() {
            game.set_chess960();
        }
        Ok((game, dropped))
    }

    /// The Chess960 start position with this number, counted modulo 960.
    pub(crate) fn chess960(number: u32) -> Self {
        let board = Board::chess960(number % 960);
        let mut game = Self::from_valid_setup(&Setup { castling_rights: board.rooks(), board, ..Setup::initial() });
        game.set_chess960();
        game
    }

    /// The standard start without the pieces on these `squares`, which must not be the kings'.
    pub(crate) fn without(squares: Bitboard) -> Self {
        let mut setup = Setup::initial();
        squares.into_iter().for_each(|square| setup.board.discard_piece_at(square));
        setup.castling_rights &= !squares;
        Self::from_valid_setup(&setup)
    }

    /// A game that is set up in `position`.
    pub(crate) fn at(position: &Position) -> Self {
        Self { start: *position, position: *position, ..Self::new() }
    }

    fn from_valid_setup(setup: &Setup) -> Self {
        let start = Position::from_valid_setup(setup);
        Self {
            start,
            start_fullmoves: setup.fullmoves,
            castling_mode: CastlingMode::detect(setup),
            position: start,
            moves: Vec::new(),
            keys: Vec::new(),
        }
    }

    /// Spells castling as king-takes-rook, even if the start position is the standard one.
    pub(crate) fn set_chess960(&mut self) {
        self.castling_mode = CastlingMode::Chess960;
    }

    /// Reads a move in SAN, long algebraic, UCI or numeric notation, with or without its number.
    ///
    /// # Errors
    /// If the text does not name exactly one legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let bare = strip_move_number(text.trim()).trim_start();
        let parse = |text: &str| self.position.parse_move(text, Language::ENGLISH);
        parse(if bare.is_empty() { text } else { bare }).or_else(|error| match bare.as_bytes() {
            // `nf3` is typed for `Nf3`. A pawn of the b-file has had the first say.
            [letter @ (b'n' | b'b' | b'r' | b'q' | b'k'), b'a'..=b'x', ..]
                if !matches!(error, MoveError::Ambiguous(_)) =>
            {
                parse(&format!("{}{}", char::from(letter.to_ascii_uppercase()), &bare[1..])).map_err(|_| error)
            }
            _ => Err(error),
        })
    }

    /// Whether `text` would be a move if it said what the pawn becomes.
    pub(crate) fn lacks_promotion(&self, text: &str) -> bool {
        let promotes = |queen| self.parse_move(&format!("{text}{queen}")).is_ok_and(|mv| mv.promotion().is_some());
        ["Q", "1"].into_iter().any(promotes)
    }

    /// Reads a move as [`Self::parse_move`] does, and plays it.
    ///
    /// # Errors
    /// If the text does not name exactly one legal move. The game is then unchanged.
    pub fn play(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = self.parse_move(text)?;
        self.push(mv);
        Ok(mv)
    }

    /// Plays a move that [`Self::legal_moves`] or a search gave.
    ///
    /// # Errors
    /// If the move is not legal in the current position.
    pub fn play_move(&mut self, candidate: Move) -> Result<(), MoveError> {
        if !self.position.is_legal(candidate) {
            return Err(MoveError::Illegal(self.uci(candidate)));
        }
        self.push(candidate);
        Ok(())
    }

    pub(crate) fn push(&mut self, mv: Move) {
        self.keys.push(self.position.key());
        self.moves.push(mv);
        self.position.play(mv);
    }

    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.push(mv);
        next
    }

    /// Plays moves in SAN, unless one of them does not fit exactly one legal move. This is the inner loop of
    /// reading a collection, so what the opponent attacks is worked out only when the king is to move.
    pub(crate) fn with_moves(mut self, moves: &[San]) -> Option<Self> {
        self.keys.reserve(moves.len());
        self.moves.reserve(moves.len());
        for &san in moves {
            if matches!(san, San::Castle(_) | San::Normal { role: Role::King, .. }) {
                self.position.find_threats();
            }
            let [only] = SpeltMove::from_san(san)?.fitting_moves(&self.position)[..] else { return None };
            self.keys.push(self.position.key());
            self.moves.push(only);
            self.position.play_without_threats(only);
        }
        self.position.find_threats();
        Some(self)
    }

    /// The game as it stood after its first `plies` moves.
    #[must_use]
    pub fn truncated(&self, plies: usize) -> Self {
        let mut game = Self { position: self.start, moves: Vec::new(), keys: Vec::new(), ..*self };
        self.moves.iter().take(plies).for_each(|&mv| game.push(mv));
        game
    }

    /// The same position, as if the game had been set up no more than `plies` moves ago.
    pub(crate) fn last_plies(&self, plies: usize) -> Self {
        let dropped = self.moves.len().saturating_sub(plies);
        let before = self.truncated(dropped);
        let (moves, keys) = (self.moves[dropped..].to_vec(), self.keys[dropped..].to_vec());
        Self { start: before.position, start_fullmoves: before.fullmoves(), moves, keys, ..*self }
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The legal moves in the current position.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves().to_vec()
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.position.turn()
    }

    /// The piece on `square` in the current position.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.position.piece_at(square)
    }

    /// How the game has ended, if it has. Draws that a player could claim count.
    pub fn ending(&self) -> Option<Ending> {
        let position = &self.position;
        if position.legal_moves().is_empty() {
            Some(if position.in_check() { Ending::Checkmate { winner: !position.turn() } } else { Ending::Stalemate })
        } else if position.is_dead() {
            Some(Ending::InsufficientMaterial)
        } else if position.halfmoves() >= 100 {
            Some(Ending::FiftyMoves)
        } else if self.repetitions() >= 2 {
            Some(Ending::Repetition)
        } else {
            None
        }
    }

    /// How often the current position has stood before.
    pub(crate) fn repetitions(&self) -> usize {
        self.keys.iter().rev().take(self.position.halfmoves()).filter(|&&key| key == self.position.key()).count()
    }

    /// The current position as a FEN.
    pub fn fen(&self) -> String {
        self.position.fen(self.fullmoves())
    }

    /// The FEN of the start position, unless that is the standard one.
    pub fn start_fen(&self) -> Option<String> {
        (self.start != STANDARD_START.start).then(|| self.truncated(0).fen())
    }

    /// A move of the current position in SAN. One that is not legal here is given as UCI.
    pub fn san(&self, mv: Move) -> String {
        if self.position.is_legal(mv) { self.position.san(mv).to_string() } else { self.uci(mv) }
    }

    /// Any move of this game in UCI notation.
    pub fn uci(&self, any: Move) -> String {
        any.uci(self.castling_mode).to_string()
    }

    /// Any move of this game in numeric notation.
    pub fn numeric(&self, any: Move) -> NumericMove {
        NumericMove::new(any, self.castling_mode)
    }

    /// A line of legal moves from the current position: `2... Nc6 3. Bb5 a6`.
    pub(crate) fn numbered(&self, line: &[Move]) -> String {
        let mut game = self.clone();
        let mut words = Vec::new();
        for &mv in line {
            if game.turn().is_white() || words.is_empty() {
                words.push(format!("{}{}", game.fullmoves(), game.turn().fold_wb(".", "...")));
            }
            words.push(game.san(mv));
            game.push(mv);
        }
        words.join(" ")
    }

    /// The number of the move about to be played.
    pub(crate) fn fullmoves(&self) -> NonZeroU32 {
        let plies = self.moves.len() + usize::from(self.start.turn().is_black());
        self.start_fullmoves.saturating_add((plies / 2) as u32)
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn start(&self) -> &Position {
        &self.start
    }

    pub(crate) fn castling_mode(&self) -> CastlingMode {
        self.castling_mode
    }

    /// The keys of all earlier positions, oldest first.
    pub(crate) fn keys(&self) -> &[Key] {
        &self.keys
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

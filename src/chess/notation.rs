//! Reading one move as people write it: SAN, long algebraic, coordinates or numeric, with
//! figurines or a language's piece letters.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, CastlingSide, File, Rank, Role, Square, san::San};

use super::{Move, MoveError, MoveKind, NumericMove, Position, attacks_of};

/// The letters that stand for the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Language {
    pub(crate) name: &'static str,
    /// King, queen, rook, bishop, knight and pawn.
    letters: [&'static str; 6],
}

const LETTER_ROLES: [Role; 6] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
const FIGURINES: [[&str; 6]; 2] = [["♔", "♕", "♖", "♗", "♘", "♙"], ["♚", "♛", "♜", "♝", "♞", "♟"]];

impl Language {
    pub(crate) const ENGLISH: Self = Self::new("English", ["K", "Q", "R", "B", "N", ""]);

    const LOWER_CASE: Self = Self::new("English in lower case", ["k", "q", "r", "b", "n", ""]);

    pub(crate) const FOREIGN: [Self; 18] = [
        Self::LOWER_CASE,
        // Not the standard: `Pf3` is a knight's move in Dutch.
        Self::new("English with P for pawns", ["K", "Q", "R", "B", "N", "P"]),
        Self::new("German or Scandinavian", ["K", "D", "T", "L", "S", "B"]),
        Self::new("French", ["R", "D", "T", "F", "C", "P"]),
        Self::new("Spanish or Italian", ["R", "D", "T", "A", "C", "P"]),
        Self::new("Portuguese", ["R", "D", "T", "B", "C", "P"]),
        Self::new("Romanian", ["R", "D", "T", "N", "C", "P"]),
        Self::new("Dutch", ["K", "D", "T", "L", "P", ""]),
        Self::new("Polish", ["K", "H", "W", "G", "S", "P"]),
        Self::new("Czech or Slovak", ["K", "D", "V", "S", "J", "P"]),
        Self::new("Hungarian", ["K", "V", "B", "F", "H", ""]),
        Self::new("Finnish", ["K", "D", "T", "L", "R", ""]),
        Self::new("Icelandic", ["K", "D", "H", "B", "R", "P"]),
        Self::new("Turkish", ["Ş", "V", "K", "F", "A", "P"]),
        Self::new("Greek", ["Ρ", "Β", "Π", "Α", "Ι", ""]),
        Self::new("Russian", ["Кр", "Ф", "Л", "С", "К", ""]),
        Self::new("Ukrainian", ["Кр", "Ф", "Т", "С", "К", ""]),
        Self::new("Serbian", ["К", "Д", "Т", "Л", "С", ""]),
    ];

    const fn new(name: &'static str, letters: [&'static str; 6]) -> Self {
        Self { name, letters }
    }

    fn symbols(self) -> impl Iterator<Item = (&'static str, Role)> {
        [self.letters, FIGURINES[0], FIGURINES[1]]
            .into_iter()
            .flat_map(|letters| letters.into_iter().zip(LETTER_ROLES))
            .filter(|(letter, _)| !letter.is_empty())
    }

    /// Splits a leading piece letter off `text`.
    fn leading_role(self, text: &str) -> Option<(Role, &str)> {
        self.symbols().find_map(|(letter, role)| Some((role, text.strip_prefix(letter)?)))
    }

    /// The piece that `text` names as a promotion, where lower case is usual too.
    fn promotion(self, text: &str) -> Option<Role> {
        let upper = text.to_uppercase();
        self.symbols().find(|&(letter, _)| letter == upper).map(|(_, role)| role)
    }
}

/// What a written move says, which may fit no legal move, or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpeltMove {
    Castle(CastlingSide),
    Step {
        /// `None` in coordinate notations, which do not name the piece.
        role: Option<Role>,
        from: Bitboard,
        to: Bitboard,
        /// Whether a capture is claimed. A capture that is not marked is still accepted.
        captures: bool,
        promotion: Option<Role>,
    },
}

impl SpeltMove {
    pub(crate) fn parse(text: &str, language: Language) -> Option<Self> {
        let bare = strip_annotations(text);
        let numeric = NumericMove::parse(bare).map(Self::from_numeric);
        numeric.or_else(|| parse_castle(bare).map(Self::Castle)).or_else(|| parse_step(bare, language))
    }

    fn from_numeric(NumericMove { from, to, promotion }: NumericMove) -> Self {
        Self::Step { role: None, from: from.into(), to: to.into(), captures: false, promotion }
    }

    #[inline(always)]
    pub(crate) fn from_san(san: San) -> Option<Self> {
        match san {
            San::Castle(side) => Some(Self::Castle(side)),
            San::Normal { promotion: Some(Role::King | Role::Pawn), .. } | San::Put { .. } | San::Null => None,
            San::Normal { role, file, rank, capture, to, promotion } => {
                Some(Self::step(Some(role), (file, rank), (to.file(), Some(to.rank())), capture, promotion))
            }
        }
    }

    #[inline(always)]
    fn step(
        role: Option<Role>,
        (from_file, from_rank): (Option<File>, Option<Rank>),
        (to_file, to_rank): (File, Option<Rank>),
        captures: bool,
        promotion: Option<Role>,
    ) -> Self {
        let role = role.or_else(|| (from_file.is_none() || from_rank.is_none()).then_some(Role::Pawn));
        // `d5` is a push: it must not be taken for `exd5`.
        let from_file = from_file.or((role == Some(Role::Pawn) && !captures).then_some(to_file));
        let squares = |file: Option<File>, rank: Option<Rank>| {
            file.map_or(Bitboard::FULL, Bitboard::from) & rank.map_or(Bitboard::FULL, Bitboard::from)
        };
        Self::Step {
            role,
            from: squares(from_file, from_rank),
            to: squares(Some(to_file), to_rank),
            captures,
            promotion,
        }
    }

    /// The legal moves that fit, up to the two that make it ambiguous.
    #[inline(always)]
    pub(crate) fn fitting_moves(self, position: &Position) -> ArrayVec<Move, 2> {
        let mut fitting = ArrayVec::new();
        let Self::Step { role, from, to, captures, promotion } = self else {
            fitting.extend(castles(position).filter(|castle| castle.castling_side().map(Self::Castle) == Some(self)));
            return fitting;
        };
        let origins = from & position.us() & role.map_or(Bitboard::FULL, |role| position.by_role(role));
        for to in to {
            // Looking from the square reached rules out most pieces at once.
            let piece = role.filter(|&role| role != Role::Pawn).map(|role| role.of(position.turn()));
            for from in origins & piece.map_or(Bitboard::FULL, |piece| attacks_of(piece, to, position.occupied())) {
                let candidate = Move::new(from, to, step_kind(position, from, to, promotion));
                if position.is_legal(candidate) && (!captures || position.victim(candidate).is_some()) {
                    let _ = fitting.try_push(candidate);
                }
            }
        }
        let names_king_square = from == position.king(position.turn()).into() && origins.any();
        if fitting.is_empty() && names_king_square && promotion.is_none() {
            let written = |castle: &Move| {
                to.contains(castle.to())
                    || to.contains(castle.landing()) && castle.from().distance(castle.landing()) > 1
            };
            fitting.extend(castles(position).filter(written));
        }
        fitting
    }
}

impl Position {
    /// The legal move that `numeric` stands for.
    pub(crate) fn resolve(&self, numeric: NumericMove) -> Option<Move> {
        SpeltMove::from_numeric(numeric).fitting_moves(self).first().copied()
    }

    /// The one legal move that `text` stands for.
    pub(crate) fn parse_move(&self, text: &str, language: Language) -> Result<Move, MoveError> {
        let quoted = || text.chars().take(40).collect();
        // In lower case, `bxc3` may be a bishop's move or a pawn's.
        let as_english =
            (language == Language::LOWER_CASE).then(|| SpeltMove::parse(text, Language::ENGLISH)).flatten();
        let mut readings = SpeltMove::parse(text, language).into_iter().chain(as_english).peekable();
        readings.peek().ok_or_else(|| MoveError::Unreadable(quoted()))?;
        let mut fitting: Vec<Move> = readings.flat_map(|spelt| spelt.fitting_moves(self)).collect();
        fitting.dedup();
        match fitting[..] {
            [] => Err(MoveError::Illegal(quoted())),
            [only] => Ok(only),
            _ => Err(MoveError::Ambiguous(quoted())),
        }
    }
}

fn castles(position: &Position) -> impl Iterator<Item = Move> {
    (position.castling_rooks() & position.us())
        .into_iter()
        .map(|rook| Move::new(position.king(position.turn()), rook, MoveKind::Castle))
        .filter(|&castle| position.is_legal(castle))
}

#[inline(always)]
fn step_kind(position: &Position, from: Square, to: Square, promotion: Option<Role>) -> MoveKind {
    match promotion {
        Some(role) => MoveKind::Promotion(role),
        None if position.en_passant() == Some(to) && position.role_at(from) == Some(Role::Pawn) => MoveKind::EnPassant,
        None => MoveKind::Normal,
    }
}

fn is_dash(character: char) -> bool {
    matches!(character, '-' | '‐'..='―' | '−')
}

fn is_capture_sign(character: char) -> bool {
    matches!(character, 'x' | 'X' | ':' | '×' | 'х')
}

fn parse_castle(text: &str) -> Option<CastlingSide> {
    let mut rings = text.chars().filter(|&character| !is_dash(character));
    match rings.try_fold(0, |count, ring| "Oo0ОоΟ".contains(ring).then_some(count + 1))? {
        2 => Some(CastlingSide::KingSide),
        3 => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

fn parse_step(text: &str, language: Language) -> Option<SpeltMove> {
    let (role, rest) = language.leading_role(text).map_or((None, text), |(role, rest)| (Some(role), rest));
    let (squares, promotion) = match rest.rfind(|character: char| character.is_ascii_digit()) {
        Some(last_rank) => rest.split_at(last_rank + 1),
        None => (rest, ""),
    };
    if text.starts_with(|first| is_capture_sign(first) || is_dash(first)) {
        return None;
    }
    let captures = rest.contains(is_capture_sign);
    let promotion = match promotion.trim_matches(['=', '/', '(', ')', ':']) {
        "" => None,
        letter => Some(language.promotion(letter).filter(|role| !matches!(role, Role::King | Role::Pawn))?),
    };
    let mut coordinates = ArrayVec::<char, 4>::new();
    for character in squares.chars().filter(|&character| !is_dash(character) && !is_capture_sign(character)) {
        coordinates.try_push(latin_file(character)).ok()?;
    }
    let (file, rank) = (File::from_char, Rank::from_char);
    let (from, to) = match coordinates[..] {
        [a, b] if rank(b).is_some() => ((None, None), (file(a)?, rank(b))),
        // Old books write a pawn's capture by its files alone: `ed`.
        [a, b] if role.is_none() && a != b => ((Some(file(a)?), None), (file(b)?, None)),
        [a, b, c] if file(a).is_some() => ((file(a), None), (file(b)?, Some(rank(c)?))),
        [a, b, c] => ((None, Some(rank(a)?)), (file(b)?, Some(rank(c)?))),
        [a, b, c, d] => ((Some(file(a)?), Some(rank(b)?)), (file(c)?, Some(rank(d)?))),
        _ => return None,
    };
    Some(SpeltMove::step(role, from, to, captures, promotion))
}

/// Cyrillic texts use their own look-alikes for three of the files, and Greek its alphabet.
fn latin_file(character: char) -> char {
    match character {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'α'..='θ' => char::from(b'a' + (character as u32 - 'α' as u32) as u8),
        other => other,
    }
}

/// Check marks, and the signs that judge a move or a position.
fn is_sign(character: char) -> bool {
    is_dash(character) || "+#!?=/~†‡±∓⩲⩱∞□⨀⊙○⟳↑→⇆⇄∆Δ⊕⌓‼⁇⁈⁉≠µ²³.,\u{fe0e}\u{fe0f}".contains(character)
}

const ANNOTATION_WORDS: &str =
    "e.p ep ch check mate checkmate stalemate tn rr white black resigns resigned wins won draw drawn agreed";

/// Whether a whole word remarks on a move instead of being one: `+-`, `!?` or `e.p.`.
/// A run of dashes is a null move, and so is no annotation.
pub(crate) fn is_annotation(word: &str) -> bool {
    let letters = word.trim_matches(is_sign);
    (letters.is_empty() || ANNOTATION_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(letters)))
        && !word.chars().all(is_dash)
}

pub(crate) fn strip_annotations(text: &str) -> &str {
    let mut text = text.trim_end_matches(is_sign);
    for word in ["e.p", "ep", "ch", "mate"] {
        text = text.strip_suffix(word).unwrap_or(text).trim_end_matches(is_sign);
    }
    // `N` marks a novelty, except on a back rank, where it may be a promotion.
    match text.strip_suffix('N').map(|rest| rest.trim_end_matches(is_sign)) {
        Some(rest) if rest.ends_with(['2', '3', '4', '5', '6', '7', 'O']) => rest,
        _ => text,
    }
}

/// Removes `12.`, `12...` or `…` from the front of a word, and leaves a numeric move alone.
pub(crate) fn strip_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = word.len() - after_digits.len();
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    let is_number = after_dots.len() < after_digits.len()
        || (1..=3).contains(&digits)
            && !word.starts_with('0')
            && after_digits.chars().next().is_none_or(char::is_alphabetic);
    // Four digits are a number if they lead up to something, or are no move.
    let is_numeric_move =
        after_dots.is_empty() && NumericMove::parse(&word[..digits]).is_some_and(|mv| mv.from != mv.to);
    if is_number && !is_numeric_move { after_dots } else { word }
}

pub(crate) fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][super::role_index(role)]
}

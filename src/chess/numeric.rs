//! ICCF numeric notation.

use std::str::FromStr;

use arrayvec::ArrayString;
use shakmaty::{CastlingMode, File, Rank, Role, Square};

use super::{Move, MoveError};

/// A move in ICCF numeric notation: file and rank of the square left, then of the square reached.
///
/// Castling is the king's move, or king-takes-rook in Chess960. A fifth digit promotes: 1 queen,
/// 2 rook, 3 bishop, 4 knight.
///
/// ```
/// use touchmove::{NumericMove, Square};
///
/// let e4: NumericMove = "5254".parse()?;
/// assert_eq!((e4.from, e4.to), (Square::E2, Square::E4));
/// # Ok::<_, touchmove::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, derive_more::Display)]
#[display("{}", self.digits())]
#[non_exhaustive]
pub struct NumericMove {
    /// The first two digits.
    pub from: Square,
    /// The next two.
    pub to: Square,
    /// The fifth digit.
    pub promotion: Option<Role>,
}

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

impl NumericMove {
    pub(crate) fn new(mv: Move, mode: CastlingMode) -> Self {
        Self { from: mv.from(), to: mv.written_to(mode), promotion: mv.promotion() }
    }

    #[inline]
    pub(crate) fn digits(self) -> ArrayString<5> {
        // The mask shows the compiler that the character is one byte.
        let digit = |index: u8| char::from(b'1' + (index & 7));
        let mut text = ArrayString::new();
        for square in [self.from, self.to] {
            text.push(digit(square.file() as u8));
            text.push(digit(square.rank() as u8));
        }
        if let Some(index) = PROMOTIONS.iter().position(|&listed| Some(listed) == self.promotion) {
            text.push(digit(index as u8));
        }
        text
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let digit = |byte: u8| byte.checked_sub(b'1').filter(|&digit| digit < 8).map(u32::from);
        let square = |file, rank| Some(Square::from_coords(File::new(digit(file)?), Rank::new(digit(rank)?)));
        let (&[from_file, from_rank, to_file, to_rank], rest) = text.as_bytes().split_first_chunk()?;
        let promotion = match rest {
            [] => None,
            &[byte] => Some(*PROMOTIONS.get(digit(byte)? as usize)?),
            _ => return None,
        };
        Some(Self { from: square(from_file, from_rank)?, to: square(to_file, to_rank)?, promotion })
    }
}

impl FromStr for NumericMove {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        Self::parse(text).ok_or_else(|| MoveError::Unreadable(text.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_round_trip() {
        for text in ["5254", "1188", "37481", "17184"] {
            assert_eq!(text.parse::<NumericMove>().unwrap().to_string(), text);
        }
        assert_eq!("17183".parse::<NumericMove>().unwrap().promotion, Some(Role::Bishop));
    }

    #[test]
    fn digits_off_the_board_are_refused() {
        for text in ["", "525", "5259", "0254", "52545", "525411", "e2e4"] {
            assert!(text.parse::<NumericMove>().is_err(), "{text}");
        }
    }
}

//! Shape moves: the crisp algorithms that turn a name into sequences on a board.

use std::fmt;

use crate::board::{Board, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A one-point jump.
    Tobi,
    /// A knight's move.
    Keima,
    /// A diagonal step.
    Kosumi,
    /// A cap: a one-point gap above an enemy stone.
    Boushi,
    /// A press: diagonally above an enemy stone, a knight's move from ours.
    Kake,
    /// Pushing in beside an enemy stone.
    Nobikomi,
    /// A diagonal step into contact.
    Kosumituke,
    /// A slide under an enemy stone, to the second line.
    Suberi,
    /// An extension along the side.
    Hiraki,
}

type Offset = (i32, i32);

/// Offsets from the point to be played, in one of eight orientations.
struct Pattern {
    friend: Option<Offset>,
    enemy: Option<Offset>,
    empty: &'static [Offset],
    /// What the shape asks of the point's line, and of that of the first stone named.
    lines: fn(i32, i32) -> bool,
    /// The usual answer and follow-up.
    sequel: &'static [Offset],
}

impl Shape {
    #[rustfmt::skip]
    fn pattern(self) -> Pattern {
        let pattern = |friend, enemy, empty, lines, sequel| Pattern { friend, enemy, empty, lines, sequel };
        match self {
            Self::Tobi => pattern(Some((0, 2)), None, &[(0, 1), (1, 1), (-1, 1)], |own, stone| own > stone, &[]),
            Self::Keima => pattern(Some((1, 2)), None, &[(0, 1), (1, 1)], |own, stone| own > stone, &[]),
            Self::Kosumi => pattern(Some((1, 1)), None, &[(0, 1), (1, 0)], |own, stone| own > stone, &[]),
            Self::Boushi => pattern(None, Some((0, 2)), &[(0, 1), (1, 0), (-1, 0)], |own, stone| own > stone, &[(1, 1), (1, 0)]),
            Self::Kake => pattern(Some((-2, 1)), Some((1, 1)), &[(0, 1), (1, 0)], |own, stone| own > stone, &[(2, 1), (1, 0)]),
            Self::Nobikomi => pattern(Some((0, 1)), Some((1, 0)), &[(0, -1)], |own, _| own > 1, &[(0, -1)]),
            Self::Kosumituke => pattern(Some((1, 1)), Some((-1, 0)), &[(0, 1), (1, 0)], |own, _| own > 1, &[(-1, 1), (1, 0)]),
            Self::Suberi => pattern(Some((-2, -1)), Some((1, -2)), &[(-1, 0), (0, -1)], |own, stone| own == 2 && stone > 2, &[(1, -1)]),
            Self::Hiraki => pattern(Some((0, 3)), None, &[(0, 1), (0, 2), (0, -1)], |own, stone| own == 3 && stone == 3, &[]),
        }
    }

    /// Each way to play the shape: a legal move, and as much of its sequel as is legal.
    pub fn sequences(self, board: &Board) -> Vec<Vec<Point>> {
        let pattern = self.pattern();
        let placings = Point::all().flat_map(|point| (0..8).map(move |orientation| (point, orientation)));
        placings.filter_map(|(point, orientation)| pattern.fit(board, point, orientation)).collect()
    }
}

impl Pattern {
    fn fit(&self, board: &Board, point: Point, orientation: u8) -> Option<Vec<Point>> {
        let place = |(right, down): Offset| {
            let (right, down) = if orientation & 4 == 0 { (right, down) } else { (down, right) };
            let signed = |step: i32, bit: u8| if orientation & bit == 0 { step } else { -step };
            Point(point.0 + signed(right, 1), point.1 + signed(down, 2))
        };
        let holds = |offset: Option<Offset>, stone| offset.is_none_or(|offset| board.at(place(offset)) == Some(stone));
        let fits = holds(self.friend, board.turn)
            && holds(self.enemy, board.turn.other())
            && self.empty.iter().all(|&offset| board.at(place(offset)).is_none())
            && (self.lines)(point.line(), place(self.friend.or(self.enemy)?).line());
        if !fits {
            return None;
        }
        let points = [point].into_iter().chain(self.sequel.iter().copied().map(place));
        let legal =
            points.scan(*board, |board, point| board.play(point).ok().map(|next| *board = next).map(|()| point));
        Some(legal.collect::<Vec<_>>()).filter(|sequence| !sequence.is_empty())
    }
}

/// `TOBI`, as the paper writes it.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_uppercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::board;

    #[test]
    fn shapes_head_for_the_centre_and_need_their_stones() {
        let firsts = |shape: Shape, rows| {
            let mut points: Vec<_> = shape.sequences(&board(rows)).iter().map(|line| line[0].to_string()).collect();
            points.dedup();
            points
        };
        assert_eq!(firsts(Shape::Tobi, &["", "", "....X"]), ["E5"]);
        assert_eq!(firsts(Shape::Boushi, &["", "", "....O"]), ["E5"]);
        assert_eq!(firsts(Shape::Boushi, &["", "", "....X"]), [""; 0]);
        assert_eq!(firsts(Shape::Tobi, &["", "", "....X", "....O"]), [""; 0]);
    }
}

//! The rules of Go on a 9x9 board: captures, no suicide, and simple ko.

use std::{fmt, str::FromStr};

pub const SIZE: i32 = 9;
const COLUMNS: &str = "ABCDEFGHJ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stone {
    Black,
    White,
}

impl Stone {
    pub fn other(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }
}

/// A column and a row, from the top left. It may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIZE * SIZE).map(|index| Self(index % SIZE, index / SIZE))
    }

    /// 1 on the edge and 5 in the centre. Off the board it is 0 or less.
    pub fn line(self) -> i32 {
        (self.0 + 1).min(self.1 + 1).min(SIZE - self.0).min(SIZE - self.1)
    }

    fn neighbours(self) -> impl Iterator<Item = Self> {
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        steps.into_iter().map(move |(right, down)| Self(self.0 + right, self.1 + down)).filter(|next| next.line() > 0)
    }

    fn index(self) -> usize {
        (self.1 * SIZE + self.0) as usize
    }
}

/// `E5`
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", COLUMNS.chars().nth(self.0 as usize).unwrap_or('?'), SIZE - self.1)
    }
}

#[derive(Debug, PartialEq)]
pub enum Illegal {
    Unavailable,
    Suicide,
    Ko,
}

#[derive(Clone, Copy, Debug)]
pub struct Board {
    stones: [Option<Stone>; (SIZE * SIZE) as usize],
    pub turn: Stone,
    /// Where the mover may not take back at once.
    ko: Option<Point>,
}

impl Board {
    pub fn at(&self, point: Point) -> Option<Stone> {
        if point.line() > 0 { self.stones[point.index()] } else { None }
    }

    pub fn play(&self, point: Point) -> Result<Self, Illegal> {
        if point.line() < 1 || self.at(point).is_some() {
            return Err(Illegal::Unavailable);
        }
        if self.ko == Some(point) {
            return Err(Illegal::Ko);
        }
        let mut next = Self { turn: self.turn.other(), ko: None, ..*self };
        let mut captured = Vec::new();
        next.stones[point.index()] = Some(self.turn);
        for enemy in point.neighbours() {
            if next.at(enemy) == Some(next.turn) && next.liberties(enemy) == 0 {
                for stone in next.chain(enemy) {
                    next.stones[stone.index()] = None;
                    captured.push(stone);
                }
            }
        }
        match (next.liberties(point), &captured[..]) {
            (0, _) => return Err(Illegal::Suicide),
            (1, &[only]) if next.chain(point).len() == 1 => next.ko = Some(only),
            _ => {}
        }
        Ok(next)
    }

    fn chain(&self, start: Point) -> Vec<Point> {
        let mut chain = vec![start];
        let mut visited = 0;
        while let Some(&stone) = chain.get(visited) {
            let joined: Vec<_> =
                stone.neighbours().filter(|next| self.at(*next) == self.at(start) && !chain.contains(next)).collect();
            chain.extend(joined);
            visited += 1;
        }
        chain
    }

    pub fn liberties(&self, stone: Point) -> usize {
        let chain = self.chain(stone);
        Point::all()
            .filter(|&point| self.at(point).is_none() && point.neighbours().any(|next| chain.contains(&next)))
            .count()
    }

    /// How many more points lie nearer to `side`'s stones than to the other's. Stones in atari count as gone.
    pub fn influence(&self, side: Stone) -> i32 {
        let living = |side| {
            Point::all().filter(|&stone| self.at(stone) == Some(side) && self.liberties(stone) > 1).collect::<Vec<_>>()
        };
        let ours = living(side);
        let theirs = living(side.other());
        let distance = |stones: &[Point], point: Point| {
            stones.iter().map(|stone| (stone.0 - point.0).abs() + (stone.1 - point.1).abs()).min().unwrap_or(2 * SIZE)
        };
        Point::all().map(|point| (distance(&theirs, point) - distance(&ours, point)).signum()).sum()
    }
}

/// 81 of `X` (Black), `O` and `.`, in rows from the top, with any blanks between. Black is to move.
impl FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |symbol| match symbol {
            'X' | 'x' => Ok(Some(Stone::Black)),
            'O' | 'o' => Ok(Some(Stone::White)),
            '.' => Ok(None),
            _ => Err(format!("{symbol:?} is not X, O or a dot")),
        };
        let symbols = text.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != '\u{feff}');
        let stones = symbols.map(read).collect::<Result<Vec<_>, _>>()?;
        let stones =
            stones.try_into().map_err(|stones: Vec<_>| format!("there are {} points, not 81", stones.len()))?;
        let board = Self { stones, turn: Stone::Black, ko: None };
        let dead = Point::all().find(|&point| board.at(point).is_some() && board.liberties(point) == 0);
        dead.map_or(Ok(board), |point| Err(format!("the stone on {point} has no liberty")))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(" ")?;
        COLUMNS.chars().try_for_each(|column| write!(f, " {column}"))?;
        for point in Point::all() {
            if point.0 == 0 {
                write!(f, "\n{}", SIZE - point.1)?;
            }
            write!(f, " {}", self.at(point).map_or('.', |stone| if stone == Stone::Black { 'X' } else { 'O' }))?;
        }
        Ok(())
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// The board with these rows at its top left.
    pub fn board(rows: &[&str]) -> Board {
        (0..9).map(|row| format!("{:.<9}", rows.get(row).unwrap_or(&""))).collect::<Vec<_>>().concat().parse().unwrap()
    }

    #[test]
    fn a_chain_without_liberties_is_captured_and_suicide_is_refused() {
        let captured = board(&["OO.", "XX"]).play(Point(2, 0)).unwrap();
        assert_eq!([captured.at(Point(0, 0)), captured.at(Point(1, 0))], [None; 2]);
        assert_eq!(board(&[".O", "O"]).play(Point(0, 0)).unwrap_err(), Illegal::Suicide);
        assert_eq!(board(&["O"]).play(Point(0, 0)).unwrap_err(), Illegal::Unavailable);
    }

    #[test]
    fn a_ko_is_retaken_only_after_a_move_elsewhere() {
        let taken = board(&[".XO", "XO.O", ".XO"]).play(Point(2, 1)).unwrap();
        assert_eq!(taken.play(Point(1, 1)).unwrap_err(), Illegal::Ko);
        let retaken =
            [Point(7, 7), Point(6, 6), Point(1, 1)].into_iter().try_fold(taken, |board, point| board.play(point));
        assert_eq!(retaken.unwrap().at(Point(2, 1)), None);
    }
}

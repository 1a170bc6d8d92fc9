//! One player's openings: what they chose in each position, with recent choices counting for more.

use std::{cmp::Reverse, collections::HashMap};

use shakmaty::{CastlingMode, Color};

use super::{Hint, Situation};
use crate::{
    chess::{Game, Key, Move, NumericMove, Position},
    net::{Matrix, ModelError, ModelFile},
};

/// How much of each game is kept.
const PLIES: usize = 40;
/// The weight of the latest choice in a position.
const ONE_GAME: u64 = 1 << 16;
/// Each newer choice leaves the older ones this many hundredths of their weight.
const FADE: u64 = 90;
/// The net's opinion counts for this many hundredths of a game.
const PRIOR: u64 = 100;
/// Openings are told apart by this many plies, and followed for up to this many.
const STEM_PLIES: usize = 2;
const MAIN_LINE_PLIES: usize = 10;
/// A move is usual if it was played in half of the games, and in at least this many.
const USUAL_GAMES: usize = 3;

#[derive(Debug)]
pub(crate) struct Repertoire {
    /// Oldest first.
    games: Vec<OpeningGame>,
    choices: HashMap<Key, Vec<(Move, u64)>>,
}

/// The start of one of the player's games.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpeningGame {
    side: Color,
    /// What the player scored, if that is known.
    half_points: Option<u8>,
    moves: Vec<Move>,
}

/// The player's games that began alike.
#[derive(Debug, PartialEq)]
pub(crate) struct Opening {
    pub(crate) stem: Vec<Move>,
    /// How they usually went on.
    pub(crate) sequel: Vec<Move>,
    pub(crate) games: usize,
    /// From 0 to 1, if any result is known.
    pub(crate) score: Option<f64>,
}

impl OpeningGame {
    /// A game from a set-up position has no opening. A promotion ends one, as its fifth digit could not be stored.
    pub(crate) fn new(game: &Game, side: Color, half_points: Option<u8>) -> Self {
        let plies = if game.start_fen().is_none() { PLIES } else { 0 };
        let moves = game.moves().iter().copied().take(plies).take_while(|mv| mv.promotion().is_none()).collect();
        Self { side, half_points, moves }
    }

    /// 1 for Black, the half points or -1, and the numeric moves, filled up with zeros.
    fn to_row(&self) -> impl Iterator<Item = i16> {
        let number = |&mv: &Move| NumericMove::new(mv, CastlingMode::Standard).digits().parse().unwrap_or(0);
        let moves = self.moves.iter().map(number).chain(std::iter::repeat(0)).take(PLIES);
        [self.side.is_black().into(), self.half_points.map_or(-1, i16::from)].into_iter().chain(moves)
    }

    fn from_row(row: &[i16]) -> Option<Self> {
        let &[side @ (0 | 1), half_points @ -1..=2, ref numbers @ ..] = row else { return None };
        let mut game = Game::new();
        for number in numbers.iter().take_while(|&&number| number != 0) {
            game.push(game.position().resolve(number.to_string().parse().ok()?)?);
        }
        Some(Self::new(&game, Color::from_black(side == 1), half_points.try_into().ok()))
    }
}

impl Repertoire {
    pub(crate) const TENSOR: &str = "repertoire";
    /// Older games would count for nothing.
    pub(crate) const MAX_GAMES: usize = 20_000;

    /// `games` are the oldest first.
    pub(crate) fn new(games: Vec<OpeningGame>) -> Self {
        let mut choices: HashMap<Key, Vec<(Move, u64)>> = HashMap::new();
        for opening_game in &games {
            let mut position = *Game::new().position();
            for &mv in &opening_game.moves {
                if position.turn() == opening_game.side {
                    remember(choices.entry(position.key()).or_default(), mv);
                }
                position.play(mv);
            }
        }
        Self { games, choices }
    }

    /// The one in a profile. Any other net has none.
    pub(super) fn from_file(file: &ModelFile) -> Result<Option<Self>, ModelError> {
        let Some(rows) = file.matrices.get(Self::TENSOR).map(Matrix::rows) else { return Ok(None) };
        let matrix = file.matrix(Self::TENSOR, [rows.min(Self::MAX_GAMES), 2 + PLIES], i16::MAX)?;
        let games: Option<_> = matrix.values.chunks(matrix.columns).map(OpeningGame::from_row).collect();
        Ok(Some(Self::new(games.ok_or_else(|| file.error("the file is damaged: its repertoire has an illegal game"))?)))
    }

    pub(crate) fn to_matrix(&self) -> Matrix {
        Matrix { columns: 2 + PLIES, values: self.games.iter().flat_map(OpeningGame::to_row).collect() }
    }

    pub(crate) fn has_played(&self, position: &Position, mv: Move) -> bool {
        self.choices.get(&position.key()).is_some_and(|choices| choices.iter().any(|&(chosen, _)| chosen == mv))
    }

    /// The player's own choices here, with `hint` as one game more.
    pub(crate) fn blend(&self, situation: &Situation, hint: Hint) -> Hint {
        let Some(choices) = self.choices.get(&situation.position.key()) else { return hint };
        let total: u128 = hint.weighted_moves().iter().map(|&(_, weight)| u128::from(weight)).sum();
        let blended = |&(mv, weight): &(Move, u64)| {
            // The finer unit keeps the order among moves that the net finds unlikely.
            let own = choices.iter().find(|&&(chosen, _)| chosen == mv).map_or(0, |&(_, own)| own << 24);
            let prior = u128::from(weight) * u128::from((ONE_GAME << 24) * PRIOR / 100) / total;
            (mv, own + (prior as u64).max(1))
        };
        Hint::new(situation, hint.weighted_moves().iter().map(blended).collect())
    }

    /// The openings of the games with this `side`, the commonest first.
    pub(crate) fn openings(&self, side: Color) -> Vec<Opening> {
        let games = self.games.iter().filter(|opening_game| opening_game.side == side).collect();
        branches(games, STEM_PLIES).into_iter().map(Opening::of).collect()
    }
}

fn remember(choices: &mut Vec<(Move, u64)>, mv: Move) {
    for (_, weight) in choices.iter_mut() {
        *weight = *weight * FADE / 100;
    }
    match choices.iter_mut().find(|(chosen, _)| *chosen == mv) {
        Some((_, weight)) => *weight += ONE_GAME,
        None => choices.push((mv, ONE_GAME)),
    }
}

/// Groups the games by their first `plies`, the largest group first.
fn branches(mut games: Vec<&OpeningGame>, plies: usize) -> Vec<Vec<&OpeningGame>> {
    games.retain(|opening_game| opening_game.moves.len() >= plies);
    games.sort_by_cached_key(|opening_game| opening_game.moves[..plies].iter().map(|mv| mv.bits()).collect::<Vec<_>>());
    let mut groups: Vec<_> =
        games.chunk_by(|one, other| one.moves[..plies] == other.moves[..plies]).map(<[_]>::to_vec).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

impl Opening {
    /// From 0 to 1, if there is any result.
    pub(crate) fn score_of(half_points: impl Iterator<Item = u8>) -> Option<f64> {
        let results: Vec<f64> = half_points.map(f64::from).collect();
        (!results.is_empty()).then(|| results.iter().sum::<f64>() / 2.0 / results.len() as f64)
    }

    fn of(games: Vec<&OpeningGame>) -> Self {
        let score = Self::score_of(games.iter().filter_map(|opening_game| opening_game.half_points));
        let stem = games[0].moves[..STEM_PLIES].to_vec();
        let mut opening = Self { stem, sequel: Vec::new(), games: games.len(), score };
        let mut followers = games;
        for ply in STEM_PLIES..MAIN_LINE_PLIES {
            let least = followers.len().div_ceil(2).max(USUAL_GAMES);
            let Some(most) = branches(followers, ply + 1).into_iter().find(|group| group.len() >= least) else { break };
            opening.sequel.push(most[0].moves[ply]);
            followers = most;
        }
        opening
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::testing::game_of, hint::HintModel};

    fn as_black(games: &[&str]) -> Repertoire {
        Repertoire::new(games.iter().map(|moves| OpeningGame::new(&game_of(moves), Color::Black, Some(1))).collect())
    }

    fn likeliest(repertoire: &Repertoire, moves: &str) -> String {
        let game = game_of(moves);
        let hint = repertoire.blend(&Situation::of(&game), HintModel::board().hint(&game));
        assert_eq!(hint.moves().len(), game.legal_moves().len());
        game.san(hint.weighted_moves()[0].0)
    }

    #[test]
    fn a_new_opening_outweighs_a_longer_habit() {
        let games = |recent| [vec!["e4 d5"; 50], vec!["e4 b6"; recent]].concat();
        assert_eq!(likeliest(&as_black(&games(2)), "e4"), "d5");
        assert_eq!(likeliest(&as_black(&games(10)), "e4"), "b6");
    }

    #[test]
    fn only_the_players_own_moves_count_and_by_any_order() {
        let repertoire = as_black(&["h3 a6 g3 h5"; 2]);
        assert_eq!(likeliest(&repertoire, "g3 a6 h3"), "h5");
        assert_ne!(likeliest(&repertoire, ""), "h3");
    }

    #[test]
    fn games_come_back_from_their_rows() {
        for (moves, half_points) in
            [("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O", None), ("e4 a6 e5 d5 exd6 a5 dxc7 a4 cxb8=N", Some(2)), ("", Some(0))]
        {
            let opening_game = OpeningGame::new(&game_of(moves), Color::Black, half_points);
            assert_eq!(OpeningGame::from_row(&opening_game.to_row().collect::<Vec<_>>()), Some(opening_game));
        }
        for row in [[2, 0, 5254], [0, 3, 5254], [0, 0, 5255], [0, 0, -1]] {
            assert_eq!(OpeningGame::from_row(&row), None);
        }
    }

    #[test]
    fn an_opening_is_followed_while_most_of_its_games_agree() {
        let repertoire = as_black(&["d4 f5", "e4 d5 exd5 Qxd5", "e4 d5 exd5 Nf6", "e4 d5 e5", "e4 d5 exd5 Nf6", "c4"]);
        let line = game_of("e4 d5 exd5");
        let (stem, sequel) = line.moves().split_at(2);
        let openings = repertoire.openings(Color::Black);
        assert_eq!(openings[0], Opening { stem: stem.into(), sequel: sequel.into(), games: 4, score: Some(0.5) });
        assert_eq!((openings.len(), repertoire.openings(Color::White).len()), (2, 0));
    }
}

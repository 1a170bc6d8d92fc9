//! A repertoire to practise: the user's moves and the replies that they have an answer to, by position.

use std::collections::HashMap;

use shakmaty::Color;

use super::Habits;
use crate::{
    chess::{Game, Key, Move},
    games::GameRecord,
    hint::{HintModel, Mover, Situation},
    pgn::Variation,
};

/// The signs `?`, `??` and `?!`. A move of the user's that has one is there as a warning.
const WARNING_NAGS: [u8; 3] = [2, 4, 6];
const LISTED_GAPS: usize = 8;
const LEAST_GAP_PROBABILITY: f64 = 0.02;

pub(crate) struct Book {
    pub(crate) side: Color,
    /// Each after one that leads to it, unless it is a start.
    pub(crate) positions: Vec<BookPosition>,
    /// The likeliest replies that it has no answer to.
    pub(crate) gaps: Vec<Gap>,
}

pub(crate) struct BookPosition {
    /// The first way to it.
    pub(crate) game: Game,
    pub(crate) is_start: bool,
    /// The user's main move comes first.
    pub(crate) moves: Vec<BookMove>,
}

pub(crate) struct BookMove {
    pub(crate) mv: Move,
    /// The place of the position that it leads to.
    pub(crate) to: usize,
    /// For a reply, how likely it is.
    pub(crate) probability: f64,
    pub(crate) comment: String,
}

pub(crate) struct Gap {
    /// It ends with the reply.
    pub(crate) game: Game,
    /// The chance of meeting it in a game, if the user keeps to their main moves.
    pub(crate) chance: f64,
}

impl Book {
    /// Lines are followed for so many plies, and a book has up to so many positions.
    const MAX_PLIES: usize = 100;
    pub(crate) const MAX_POSITIONS: usize = 50_000;

    /// From the moves and variations of some `games`, against this `opponent`. `None` if that is too many.
    pub(crate) fn new(games: &[GameRecord], side: Color, opponent: &Habits, model: &HintModel) -> Option<Self> {
        let (mut book, mut places) = (Self { side, positions: Vec::new(), gaps: Vec::new() }, HashMap::new());
        for record in games {
            book.add(&mut places, record.game.truncated(0), &record.tree)?;
        }
        let mut reach: Vec<f64> = book.positions.iter().map(|position| position.is_start.into()).collect();
        for (place, BookPosition { game, moves, .. }) in book.positions.iter_mut().enumerate() {
            if game.turn() != side && !moves.is_empty() {
                let chances =
                    opponent.chances(game, model.hint_for(&Situation::of(game), Mover::Rated(opponent.rating.rating)));
                for (mv, probability) in chances.moves() {
                    let known = moves.iter_mut().find(|own| own.mv == mv);
                    match (known, places.get(&game.position().after(mv).key())) {
                        (Some(own), _) => own.probability = probability,
                        _ if probability < LEAST_GAP_PROBABILITY => {}
                        (None, Some(&to)) => moves.push(BookMove { mv, to, probability, comment: String::new() }),
                        (None, None) => {
                            book.gaps.push(Gap { game: game.after(mv), chance: reach[place] * probability })
                        }
                    }
                }
            }
            for (order, own) in moves.iter().enumerate() {
                reach[own.to] += reach[place] * if game.turn() == side { (order == 0).into() } else { own.probability };
            }
        }
        book.gaps.retain(|gap| gap.chance > 0.0);
        book.gaps.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        book.gaps.truncate(LISTED_GAPS);
        Some(book)
    }

    fn add(&mut self, places: &mut HashMap<Key, usize>, mut game: Game, line: &Variation) -> Option<()> {
        let mut place = self.place_of(places, &game, true)?;
        let mut others = Vec::new();
        for (node, mv) in line.nodes.iter().map_while(|node| Some((node, node.mv?))) {
            others.extend(node.variations().map(|variation| (game.clone(), variation)));
            let is_warning = game.turn() == self.side && node.nags.iter().any(|nag| WARNING_NAGS.contains(nag));
            if is_warning || game.moves().len() == Self::MAX_PLIES {
                break;
            }
            game.push(mv);
            let to = self.place_of(places, &game, false)?;
            let moves = &mut self.positions[place].moves;
            match moves.iter_mut().find(|own| own.mv == mv) {
                Some(own) if own.comment.is_empty() => own.comment = node.prose(),
                Some(_) => {}
                None => moves.push(BookMove { mv, to, probability: 0.0, comment: node.prose() }),
            }
            place = to;
        }
        others.into_iter().try_for_each(|(game, variation)| self.add(places, game, variation))
    }

    fn place_of(&mut self, places: &mut HashMap<Key, usize>, game: &Game, is_start: bool) -> Option<usize> {
        let place = *places.entry(game.position().key()).or_insert_with(|| {
            self.positions.push(BookPosition { game: game.clone(), is_start, moves: Vec::new() });
            self.positions.len() - 1
        });
        (place < Self::MAX_POSITIONS).then_some(place)
    }
}

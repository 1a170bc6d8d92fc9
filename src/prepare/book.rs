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

    /// From the moves and variations of some `games`, against this `opponent`. Chapters that face the other way are left out, unless all do.
    /// `None` if that is too many.
    pub(crate) fn new(games: &[GameRecord], side: Color, opponent: &Habits, model: &HintModel) -> Option<Self> {
        let (mut book, mut places) = (Self { side, positions: Vec::new(), gaps: Vec::new() }, HashMap::new());
        let is_for_other = |record: &GameRecord| record.tags.faces(!side);
        let are_all_for_other = games.iter().all(is_for_other);
        for record in games.iter().filter(|record| are_all_for_other || !is_for_other(record)) {
            book.add(&mut places, record.game.truncated(0), &record.tree)?;
        }
        let unanswered: Vec<_> =
            (0..book.positions.len()).map(|place| book.weigh_replies(place, &places, opponent, model)).collect();
        for ((replies, position), reach) in unanswered.into_iter().zip(&book.positions).zip(book.reach()) {
            let gap =
                |(mv, probability): (Move, f64)| Gap { game: position.game.after(mv), chance: reach * probability };
            book.gaps.extend(replies.into_iter().map(gap));
        }
        book.gaps.retain(|gap| gap.chance > 0.0);
        book.gaps.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        book.gaps.truncate(LISTED_GAPS);
        Some(book)
    }

    /// Sets how likely the replies at this `place` are, and adds those that transpose. It returns the likely ones that have no answer.
    fn weigh_replies(
        &mut self,
        place: usize,
        places: &HashMap<Key, usize>,
        opponent: &Habits,
        model: &HintModel,
    ) -> Vec<(Move, f64)> {
        let BookPosition { game, moves, .. } = &self.positions[place];
        if game.turn() == self.side || moves.is_empty() {
            return Vec::new();
        }
        let chances =
            opponent.chances(game, model.hint_for(&Situation::of(game), Mover::Rated(opponent.rating.rating)));
        let (position, mut unanswered) = (*game.position(), Vec::new());
        for (mv, probability) in chances.moves() {
            let (after, is_likely) = (position.after(mv), probability >= LEAST_GAP_PROBABILITY);
            let answered = places.get(&after.key()).copied().filter(|&to| !self.positions[to].moves.is_empty());
            let moves = &mut self.positions[place].moves;
            if let Some(own) = moves.iter_mut().find(|own| own.mv == mv) {
                own.probability = probability;
            } else if let Some(to) = answered.filter(|_| is_likely) {
                moves.push(BookMove { mv, to, probability, comment: String::new() });
            }
            if is_likely && answered.is_none() && !after.legal_moves().is_empty() {
                unanswered.push((mv, probability));
            }
        }
        unanswered
    }

    /// The chance of meeting each position in a game, if the user keeps to their main moves.
    fn reach(&self) -> Vec<f64> {
        let mut inflow = vec![None; self.positions.len()];
        let mut reach = vec![0.0; self.positions.len()];
        for place in self.in_order_of_play() {
            let BookPosition { game, moves, .. } = &self.positions[place];
            reach[place] = inflow[place].unwrap_or(1.0);
            for (order, own) in moves.iter().enumerate() {
                let share = if game.turn() == self.side { (order == 0).into() } else { own.probability };
                *inflow[own.to].get_or_insert(0.0) += reach[place] * share;
            }
        }
        reach
    }

    /// Each position after all that lead to it, but for repetitions.
    fn in_order_of_play(&self) -> Vec<usize> {
        let (mut is_seen, mut finished) = (vec![false; self.positions.len()], Vec::new());
        let mut waiting: Vec<_> = (0..self.positions.len()).rev().map(|place| (place, false)).collect();
        while let Some((place, is_done)) = waiting.pop() {
            if is_done {
                finished.push(place);
            } else if !std::mem::replace(&mut is_seen[place], true) {
                waiting.push((place, true));
                waiting.extend(self.positions[place].moves.iter().map(|own| (own.to, false)));
            }
        }
        finished.reverse();
        finished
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

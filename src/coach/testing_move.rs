//! The sound move that a person is likeliest to answer badly.

use std::cmp::Reverse;

use super::{Judge, Trap};
use crate::{
    chess::Game,
    forecast::Nets,
    hint::Conditions,
    practical::{Lookahead, OpponentModel, Prospect, Trust},
    search::{Control, Line, Searcher},
};

/// A move is sound within so many centipawns of the best. A short search may be off by as many again.
const MARGIN: i32 = 30;
const NODES: u64 = 400_000;
/// So many of the most promising moves are checked.
const CHECKED: usize = 3;
/// A reply is worth naming from this loss on, and is weighed by no more than the second.
const LOSSES: [i32; 2] = [45, 400];

pub(crate) struct TestingMove {
    pub(crate) opponent: OpponentModel,
    /// With best play.
    pub(crate) line: Line,
    /// The centipawns that their errors should add to its score.
    pub(crate) gain: i32,
    /// The reply that costs such players most, if a likely one is a mistake.
    pub(crate) trap: Option<Trap>,
}

impl TestingMove {
    /// The `best` line is from a search of this `depth`, and the `conditions` are the mover's. `None` if it is stopped.
    pub(super) fn find(
        (nets, judge, control): (&Nets, &mut Judge, &Control),
        (game, conditions): (&Game, Conditions),
        opponent: &OpponentModel,
        (best, depth): (&Line, u32),
    ) -> Option<Self> {
        let mut lookahead = Lookahead {
            searcher: &mut Searcher::short(&nets.eval, NODES),
            forecaster: &mut opponent.forecaster(nets),
            mover: opponent.mover(),
            conditions: conditions.turned(),
            trust: Trust::FULL,
            optimism: None,
            control,
            deadline: None,
        };
        // Nothing tests a person more than being mated.
        let (only_best, all) = (&best.moves[..1], game.legal_moves());
        let prospects =
            lookahead.prospects(game, if best.score.is_win() { only_best } else { &all }, 2 * MARGIN, NODES);
        let checked = |prospect: Prospect| {
            let comparison = judge.beside(game, best, Some(depth), prospect.line.moves[0]);
            (comparison.gap() <= MARGIN).then_some((comparison.played, prospect))
        };
        let sound = prospects.into_iter().take(CHECKED).find_map(checked);
        let (line, prospect) =
            sound.or_else(|| Some((best.clone(), lookahead.prospects(game, only_best, 0, NODES / 2).pop()?)))?;
        let (after, mut replies) = (game.after(line.moves[0]), prospect.replies.moves);
        replies.retain(|reply| reply.loss >= LOSSES[0]);
        replies.sort_by_key(|reply| Reverse((reply.probability * f64::from(reply.loss.min(LOSSES[1]))) as i32));
        let trap = replies.into_iter().find_map(|reply| {
            let comparison = judge.verdict(&after, reply.mv).into_mistake()?.comparison;
            Some(Trap { probability: reply.probability, comparison, next_mistake: None })
        });
        Some(Self { opponent: opponent.clone(), line, gain: prospect.gain.round() as i32, trap })
    }
}

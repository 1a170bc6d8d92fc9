//! What is wrong with a move that the search likes less than another.

use crate::{
    chess::{Ending, Game, Move},
    motif::{MaterialGain, MoveFacts, PositionFacts, Reasons},
    search::Line,
};

/// The loss must show in the scores, by at least this many centipawns, before material is blamed for it.
const MATERIAL_GAP: i32 = 60;

/// Something concrete against a move. A `refutation` starts with the opponent's reply, and is never empty.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    EndsGame(Ending),
    AllowsMate {
        moves: i32,
        refutation: Vec<Move>,
    },
    LosesMaterial {
        loss: MaterialGain,
        refutation: Vec<Move>,
    },
    /// The reply forks, promotes or wins material, as `reasons` say.
    AllowsBlow {
        reasons: Reasons,
        refutation: Vec<Move>,
    },
    /// The `missed` line, which starts in place of the move, would have struck one.
    MissesBlow {
        reasons: Reasons,
        missed: Vec<Move>,
    },
}

impl Fault {
    /// What is wrong with the first move of `worse`, if anything concrete can be shown.
    pub(crate) fn find(game: &Game, worse: &Line, better: &Line) -> Option<Self> {
        if better.score - worse.score < MATERIAL_GAP {
            return None;
        }
        let setting = PositionFacts::of(game);
        Self::punishment(game, &setting, worse).or_else(|| Self::oversight(&setting, worse, better))
    }

    /// What the opponent's best reply does.
    fn punishment(game: &Game, setting: &PositionFacts, line: &Line) -> Option<Self> {
        let (&played, rest) = line.moves.split_first()?;
        if rest.is_empty() {
            return game.after(played).ending().map(Self::EndsGame);
        }
        let setting = setting.after(played);
        let refutation = rest.to_vec();
        let answer = Line { moves: rest.to_vec(), score: (-line.score).delayed(-1), ..*line };
        if let Some(moves) = answer.score.mate_in().filter(|&moves| moves > 0) {
            return Some(Self::AllowsMate { moves, refutation });
        }
        let facts = MoveFacts::searched(&setting, &answer);
        // After a quiet reply, the loss would not be plain to see.
        let is_forcing = facts.victim.is_some() || facts.after.in_check();
        if let Some(loss) = MaterialGain::of(&setting, &answer).filter(|_| is_forcing) {
            return Some(Self::LosesMaterial { loss, refutation });
        }
        let reasons = Reasons::of(&facts);
        reasons.strike_a_blow().then_some(Self::AllowsBlow { reasons, refutation })
    }

    fn oversight(setting: &PositionFacts, worse: &Line, better: &Line) -> Option<Self> {
        let reasons = Some(Reasons::of(&MoveFacts::searched(setting, better))).filter(Reasons::strike_a_blow)?;
        // A move that strikes a blow too has missed nothing that can be named, unless it is a mate.
        let is_missed = better.score.is_win() || !Reasons::of(&MoveFacts::searched(setting, worse)).strike_a_blow();
        is_missed.then(|| Self::MissesBlow { reasons, missed: better.moves.clone() })
    }
}

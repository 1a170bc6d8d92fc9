//! The person to play against.

use crate::{
    forecast::{Forecaster, Nets},
    hint::{HintModel, Mover},
    rating::Rating,
};

/// A person whose moves can be forecast: anybody of one rating, or a profile's player.
///
/// ```
/// use touchmove::{Game, Limits, Nets, app::{self, AdviceOptions, OpponentModel}};
///
/// let mut options = AdviceOptions::default();
/// (options.against, options.search.limits) = (Some(OpponentModel::rated(1200.into())), Limits::nodes(50_000));
/// let advice = app::advise(&Nets::default(), &Game::new(), &options)?;
/// assert!(advice.to_string().contains("Against a player rated 1200"));
/// # Ok::<_, app::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OpponentModel {
    pub(crate) hint: HintModel,
    rating: Option<Rating>,
}

impl OpponentModel {
    /// Anybody of this rating.
    pub fn rated(rating: Rating) -> Self {
        Self::new(HintModel::board(), Some(rating))
    }

    /// The player of a profile, or whom another net takes after, at their own rating unless one is given.
    pub fn new(model: HintModel, rating: Option<Rating>) -> Self {
        Self { hint: model, rating }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.hint.profile().map(|profile| profile.name.as_str())
    }

    pub(crate) fn rating(&self) -> Option<Rating> {
        self.rating.or_else(|| self.hint.profile()?.rating)
    }

    pub(crate) fn mover(&self) -> Mover {
        Mover::rated(self.rating)
    }

    /// Their rating on the online scale.
    pub(crate) fn strength(&self) -> u16 {
        self.hint.strength_of(self.mover())
    }

    pub(crate) fn forecaster(&self, nets: &Nets) -> Forecaster {
        Forecaster::with(&Nets { hint: self.hint.clone(), ..nets.clone() })
    }
}

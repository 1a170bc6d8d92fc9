//! The one set of nets that every search and forecast of a task uses.

use std::sync::Arc;

use super::{Chances, SmallNet, Target, overview::Overview};
use crate::{
    chess::Game,
    eval::{Nnue, Score},
    hint::{Conditions, HintModel, Mover},
    net::{ModelError, ModelFile},
    rating::Rating,
};

/// A hint net, an evaluation and the forecast's three small nets. By default they are the embedded ones. Clones share
/// their weights.
///
/// ```
/// use touchmove::Nets;
///
/// let nets = Nets::default().with_bytes("paper", &std::fs::read("models/paper.safetensors")?)?;
/// assert!(nets.with_bytes("notes", b"no net").is_err());
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Nets {
    pub(crate) hint: HintModel,
    pub(crate) eval: Arc<Nnue>,
    /// For each [`Target`].
    pub(crate) small: [Arc<SmallNet>; 3],
}

impl Nets {
    /// Puts the net in these `bytes` of a model file in the place of the one of its kind. Errors call it `name`.
    ///
    /// # Errors
    /// If the bytes are damaged, or no model.
    pub fn with_bytes(self, name: &str, bytes: &[u8]) -> Result<Self, ModelError> {
        self.with(&ModelFile::parse(name, bytes)?)
    }

    pub(crate) fn with(mut self, file: &ModelFile) -> Result<Self, ModelError> {
        match file.architecture.parse::<Target>() {
            Ok(target) => self.small[target as usize] = SmallNet::from_file(file, target)?.into(),
            _ if file.architecture == Nnue::ARCHITECTURE => self.eval = Nnue::from_file(file)?.into(),
            _ => self.hint = HintModel::from_file(file)?,
        }
        Ok(self)
    }

    pub(crate) fn small(&self, target: Target) -> &SmallNet {
        &self.small[target as usize]
    }

    /// The `mover`'s, where a search gives them this `score`.
    pub(crate) fn chances(&self, game: &Game, mover: Mover, conditions: Conditions, score: Score) -> Chances {
        let overview = Overview::new(game, self.hint.completed(conditions, mover), self.hint.strength_of(mover), score);
        Chances::new(self.small(Target::Outcome), &overview)
    }

    /// Whose profile the hint net is, if it is one, and their rating.
    pub fn player(&self) -> Option<(&str, Option<Rating>)> {
        self.hint.profile().map(|profile| (profile.name.as_str(), profile.rating))
    }

    /// Whether the hint net has learnt from rated games. If not, a rating makes no difference.
    pub fn knows_ratings(&self) -> bool {
        self.hint.knows_ratings()
    }

    /// The nets to ask about people in general, which one player's profile is not.
    pub(crate) fn impersonal(&self) -> Self {
        Self {
            hint: if self.hint.profile().is_some() { HintModel::board() } else { self.hint.clone() },
            ..self.clone()
        }
    }
}

impl Default for Nets {
    fn default() -> Self {
        let small = [Target::Moves, Target::Time, Target::Outcome].map(SmallNet::builtin);
        Self { hint: HintModel::board(), eval: Nnue::builtin(), small }
    }
}

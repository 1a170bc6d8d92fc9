//! Loading a hint network, and asking it.

use std::sync::{Arc, LazyLock};

use super::{Conditions, Hint, Mover, Pace, Persona, Repertoire, Situation, board::BoardNet, paper::PaperNet};
use crate::{
    chess::{Game, Move},
    net::{Cpu, ModelError, ModelFile, Provenance},
    rating::{Pool, Rating},
};

/// The two kinds of hint network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Architecture {
    /// Sees the whole position and the last moves, and scores every legal move
    Board,
    /// Sees only the opponent's last move, as in the paper
    Paper,
}

impl Architecture {
    pub(crate) fn of(file: &ModelFile) -> Result<Self, ModelError> {
        let unknown = || format!("it is a {:?} net, not a hint net (board or paper)", file.architecture);
        file.architecture.parse().map_err(|_| file.error(unknown()))
    }
}

enum Net {
    Board(Box<BoardNet>),
    Paper(PaperNet),
}

/// A network that hints which piece to move. Clones share their weights.
///
/// ```
/// use touchmove::{Game, HintModel};
///
/// let hint = HintModel::board().hint(&Game::new());
/// assert_eq!(hint.pieces().len(), 10);
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("HintModel")]
pub struct HintModel {
    net: Arc<Net>,
    /// Set if it is a player's profile.
    profile: Option<Arc<Profile>>,
    /// That player's main pool.
    usual_pool: Option<Pool>,
}

/// What a player's profile has beside its net.
pub(crate) struct Profile {
    pub(crate) name: String,
    /// In the player's own pool.
    pub(crate) rating: Option<Rating>,
    pub(crate) is_rating_estimated: bool,
    pub(crate) repertoire: Repertoire,
    pub(crate) pace: Pace,
}

impl Profile {
    /// The facts of its training that a profile is read from. The rating starts with its number.
    pub(crate) const NAME: &str = "player";
    pub(crate) const RATING: &str = "rating";
    pub(crate) const POOL: &str = "pool";
    pub(crate) const GAMES: &str = "games";
    pub(crate) const TUNED: &str = "tuned";
    pub(crate) const ESTIMATED: &str = "estimated from the moves";

    fn new(training: &Provenance, repertoire: Repertoire, pace: Pace) -> Self {
        let fact = |name| training.get(name).map_or("", String::as_str);
        let points = fact(Self::RATING).split(' ').next().and_then(|points| points.parse().ok());
        Self {
            name: training.get(Self::NAME).map_or("?".into(), |name| name.replace(char::is_control, " ")),
            rating: points.map(|points| Rating::new(points, fact(Self::POOL).parse().ok())),
            is_rating_estimated: fact(Self::RATING).contains(Self::ESTIMATED),
            repertoire,
            pace,
        }
    }
}

impl HintModel {
    /// The embedded net that sees the whole position.
    pub fn board() -> Self {
        static MODEL: LazyLock<HintModel> = LazyLock::new(|| HintModel::builtin(Architecture::Board));
        MODEL.clone()
    }

    /// The embedded net that sees only the opponent's last move.
    pub fn paper() -> Self {
        Self::builtin(Architecture::Paper)
    }

    fn builtin(architecture: Architecture) -> Self {
        ModelFile::builtin(architecture.into())
            .and_then(|file| Self::from_file(&file))
            .expect("the embedded nets are tested")
    }

    pub(crate) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        let net = match Architecture::of(file)? {
            Architecture::Board => Net::Board(Box::new(BoardNet::from_file(file)?)),
            Architecture::Paper => Net::Paper(PaperNet::from_file(file)?),
        };
        let pace = Pace::from_file(file)?;
        let profile =
            Repertoire::from_file(file)?.map(|repertoire| Arc::new(Profile::new(&file.training, repertoire, pace)));
        let usual_pool = profile.as_ref().and_then(|profile| profile.rating?.pool);
        Ok(Self { net: Arc::new(net), profile, usual_pool })
    }

    pub(crate) fn profile(&self) -> Option<&Profile> {
        self.profile.as_deref()
    }

    /// The same without a profile's repertoire.
    pub(crate) fn net_alone(&self) -> Self {
        Self { net: self.net.clone(), profile: None, ..*self }
    }

    /// Blends a profile's repertoire into `hint`.
    pub(crate) fn with_habits(&self, situation: &Situation, hint: Hint) -> Hint {
        match self.profile() {
            Some(profile) => profile.repertoire.blend(situation, hint),
            None => hint,
        }
    }

    /// The hint for the current position of `game`. It has no pieces if there is no legal move.
    pub fn hint(&self, game: &Game) -> Hint {
        self.hint_for(&Situation::of(game), Mover::Usual)
    }

    pub(crate) fn hint_for(&self, situation: &Situation, mover: Mover) -> Hint {
        self.hint_among(situation, mover, |_| true)
    }

    /// Whom the net takes after when it is told no rating.
    pub(crate) fn usual(&self) -> Persona {
        match &*self.net {
            Net::Board(net) => net.usual,
            Net::Paper(_) => Persona::GRANDMASTER,
        }
    }

    /// The mover's rating on the online scale.
    pub(crate) fn strength_of(&self, mover: Mover) -> u16 {
        mover.strength(self.usual())
    }

    /// With the pace of the mover's pool, if no other is known.
    pub(crate) fn completed(&self, conditions: Conditions, mover: Mover) -> Conditions {
        let pool = match mover {
            Mover::Usual => self.usual_pool,
            Mover::Rated(rating) => rating.pool,
            Mover::Known(_) => None,
        };
        conditions.or_pace(pool.and_then(Conditions::usual_pace))
    }

    /// Whether it was trained on rated players, and so tells one rating from another.
    pub(crate) fn knows_ratings(&self) -> bool {
        matches!(&*self.net, Net::Board(net) if net.knows_ratings)
    }

    /// Whether the net tells a piece's moves apart.
    pub(crate) fn scores_moves(&self) -> bool {
        matches!(*self.net, Net::Board(_))
    }

    /// The hint if only the legal moves that are `allowed` could be played.
    pub(crate) fn hint_among(&self, situation: &Situation, mover: Mover, allowed: impl Fn(Move) -> bool) -> Hint {
        let legal_moves = situation.position.legal_moves();
        let weights = match &*self.net {
            Net::Board(net) => {
                let situation = situation.under(self.completed(situation.conditions, mover));
                net.weigh(Cpu::detect(), &situation, mover, &legal_moves)
            }
            Net::Paper(net) => net.weigh(Cpu::detect(), situation, &legal_moves),
        };
        let weighted = legal_moves.into_iter().zip(weights).filter(|&(mv, _)| allowed(mv));
        self.with_habits(situation, Hint::new(situation, weighted.collect()))
    }
}

//! A player's double: whom it takes after, and what its file says of them.

use super::PlayerGames;
use crate::{
    games::{PlayerGame, PlayerRating},
    hint::{HintModel, Mover, Persona, Profile, Repertoire},
    net::{ModelError, ModelFile},
    rating::Pool,
    render::english,
};

/// All of a double but its tuned net, which takes the trainer.
pub(crate) struct Double {
    pub(crate) player: PlayerGames,
    rating: PlayerRating,
}

impl Double {
    /// It has the player's usual rating, unless so many `points` are given.
    pub(crate) fn new(mut player: PlayerGames, points: Option<u16>, pool: Option<Pool>) -> Self {
        Self { rating: player.rating_history(&HintModel::board(), points, pool).usual(), player }
    }

    pub(crate) fn persona(&self) -> Persona {
        Mover::persona_at(self.rating.rating)
    }

    /// The embedded net as it is, with the player's rating and openings.
    pub(crate) fn untuned(&self) -> Result<ModelFile, ModelError> {
        let mut matrices = ModelFile::builtin("board")?.matrices;
        let repertoire = Repertoire::new(self.player.games.iter().map(PlayerGame::opening_game).collect());
        matrices.insert(Persona::TENSOR.into(), self.persona().to_matrix());
        matrices.insert(Repertoire::TENSOR.into(), repertoire.to_matrix());
        let mut file = ModelFile::new("board", matrices);
        file.training.insert(Profile::TUNED.into(), "no".into());
        Ok(file)
    }

    /// Writes into the `file` whose it is, and returns those facts.
    pub(crate) fn sign(&self, file: &mut ModelFile) -> [(&'static str, String); 3] {
        let facts = [
            (Profile::NAME, self.player.name.clone()),
            (Profile::RATING, english::profile::rating(self.rating)),
            (Profile::GAMES, self.player.games.len().to_string()),
        ];
        file.training.extend(facts.iter().map(|(fact, value)| ((*fact).to_owned(), value.clone())));
        file.training.extend(self.rating.rating.pool.map(|pool| (Profile::POOL.into(), pool.name().into())));
        facts
    }
}

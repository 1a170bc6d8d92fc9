//! A player's double: whom it takes after, and what its file says of them.

use super::PlayerGames;
use crate::{
    forecast::Forecaster,
    games::{PlayerGame, PlayerRating},
    hint::{HintModel, Mover, Pace, Persona, Profile, Repertoire, Situation},
    net::{ModelError, ModelFile},
    rating::Pool,
    render::english,
};

const TIMED_MOVES: usize = 3000;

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

    /// From their latest moves that have clock times.
    fn pace(&self) -> Pace {
        let (mut forecaster, mover) = (Forecaster::new(), Mover::Rated(self.rating.rating));
        forecaster.set_nodes(0);
        let games = self.player.games.iter().rev();
        let timed =
            games.flat_map(|own| own.own_plies().filter_map(move |ply| Some((own, ply, own.conditions.taken(ply)?))));
        let factor = |(own, ply, taken): (&PlayerGame, usize, f32)| {
            let game = own.game.truncated(ply);
            let forecast =
                forecaster.forecast_for(&game, &Situation::of(&game).under(own.conditions.after(ply)), mover);
            let usual = forecast.thinking_time(&forecaster.nets, &game, own.game.moves()[ply])?.mean();
            (usual > 0.0).then(|| (ply as u16, f64::from(taken) / usual))
        };
        Pace::fit(timed.take(TIMED_MOVES).filter_map(factor))
    }

    /// Writes into the `file` whose it is and their pace, and returns the facts about them.
    pub(crate) fn sign(&self, file: &mut ModelFile) -> Vec<(&'static str, String)> {
        let pace = Some(self.pace()).filter(|&pace| pace != Pace::USUAL);
        file.matrices.extend(pace.map(|pace| (Pace::TENSOR.into(), pace.to_matrix())));
        let mut facts = vec![
            (Profile::NAME, self.player.name.clone()),
            (Profile::RATING, english::profile::rating(self.rating)),
            (Profile::GAMES, self.player.games.len().to_string()),
        ];
        facts.extend(pace.map(|pace| (Pace::TENSOR, english::profile::pace(pace))));
        file.training.extend(facts.iter().map(|(fact, value)| ((*fact).to_owned(), value.clone())));
        file.training.extend(self.rating.rating.pool.map(|pool| (Profile::POOL.into(), pool.name().into())));
        facts
    }
}

//! What a hint network learns from and is tested on: a situation, who was to move, and what they played.

use shakmaty::{ByColor, Color};

use crate::{
    chess::{Game, Move},
    games::{GameConditions, GameRecord},
    hint::{Mover, Persona, Situation, Venue},
    rating::Rating,
};

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) situation: Situation,
    pub(crate) persona: Persona,
    pub(crate) played: Move,
    /// How many moves came before this one in its game.
    pub(crate) ply: u16,
}

impl Sample {
    pub(crate) fn under(self, conditions: &GameConditions) -> Self {
        Self { situation: self.situation.under(conditions.after(self.ply.into())), ..self }
    }
}

/// The players whose moves are to be used.
pub(crate) type Personas = ByColor<Option<Persona>>;

/// A sample for each move that one of the `personas` played.
pub(crate) fn samples_of(game: &Game, personas: Personas) -> impl Iterator<Item = Sample> {
    let mut situation = Situation::bare(game.start());
    (0..=u16::MAX).zip(game.moves()).filter_map(move |(ply, &played)| {
        let sample = personas.get(situation.position.turn()).map(|persona| Sample { situation, persona, played, ply });
        situation.play(played);
        sample
    })
}

/// All that the tags say of the players whose moves are to be used. Online ratings are brought to one scale.
pub(crate) fn personas_of(record: &GameRecord) -> Personas {
    let occasion = &record.occasion;
    let points = |rating: Rating| {
        if occasion.is_online() && !occasion.has_old_scale() { Mover::online_points(rating) } else { rating.points }
    };
    let venue = if occasion.is_online() { Venue::Online } else { Venue::OverTheBoard };
    let persona = |side: Color| Persona { rating: record.rating(side).map(points), venue, year: occasion.year };
    ByColor::new_with(|side| record.sides.get(side).then(|| persona(side)))
}

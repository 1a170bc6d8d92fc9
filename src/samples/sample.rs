//! What a hint network learns from and is tested on: a situation, who was to move, and what they played.

use shakmaty::{ByColor, Color};

use crate::{
    chess::{Game, Move},
    games::{GameConditions, GameRecord},
    hint::{Mover, ONLINE_ERA, Persona, Situation, Venue},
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
    let year = record.tags.date.map(|date| date.earliest()[0]);
    let persona = |side: Color| match record.rating(side) {
        // The table of pools does not reach so far back.
        rating if record.occasion.is_online() && year.is_some_and(|year| year < ONLINE_ERA) => {
            Persona { rating: rating.map(|rating| rating.points), venue: Venue::Online, year }
        }
        rating if record.occasion.is_online() => {
            Persona { rating: rating.map(Mover::online_points), venue: Venue::Online, year }
        }
        rating => Persona { rating: rating.map(|rating| rating.points), venue: Venue::OverTheBoard, year },
    };
    ByColor::new_with(|side| record.sides.get(side).then(|| persona(side)))
}

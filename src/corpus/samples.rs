//! What a hint network learns from and is tested on: a situation, who was to move, and what they played.

use shakmaty::{ByColor, Color};

use crate::{
    chess::{Game, Move},
    hint::{Mover, Persona, Pool, Situation},
    pgn::Tags,
};

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) situation: Situation,
    pub(crate) persona: Persona,
    pub(crate) played: Move,
    /// How many moves came before this one in its game.
    pub(crate) ply: u16,
}

/// The players whose moves are to be used.
pub(crate) type Cast = ByColor<Option<Persona>>;

/// A sample for each move that one of the `cast` played.
pub(crate) fn samples_of(game: &Game, cast: Cast) -> impl Iterator<Item = Sample> {
    let mut situation = Situation::bare(game.start());
    (0..=u16::MAX).zip(game.moves()).filter_map(move |(ply, &played)| {
        let sample = cast.get(situation.position.turn()).map(|persona| Sample { situation, persona, played, ply });
        situation.play(played);
        sample
    })
}

pub(super) fn persona_in(tags: &Tags, color: Color) -> Persona {
    let pool = if tags.is_online { Pool::Online } else { Pool::OverTheBoard };
    Persona { rating: *tags.elos.get(color), pool, year: tags.date.map(|date| date.earliest()[0]) }
}

/// What a net is told of the player in a sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Briefing {
    /// The same for everybody.
    Fixed(Mover),
    /// Their rating plus this many points, as a user would give it.
    Rating { offset: i16 },
    /// All that the tags say, as in training.
    Persona,
}

impl Briefing {
    /// The rating of a player whose tag says this, if the net is told one.
    pub(crate) fn rating(self, tagged: Option<u16>) -> Option<u16> {
        let mover = self.mover(Persona { rating: tagged, ..Persona::default() });
        if let Mover::Rated(rating) = mover { Some(rating) } else { None }
    }

    pub(crate) fn mover(self, persona: Persona) -> Mover {
        match self {
            Self::Fixed(mover) => mover,
            Self::Rating { offset } => Mover::rated(persona.rating.map(|rating| rating.saturating_add_signed(offset))),
            Self::Persona => Mover::Known(persona),
        }
    }
}

//! Whose move a hint is about.

use super::{Persona, Venue};
use crate::rating::{Pool, Rating};

/// Up to this rating, a user's number is Lichess's. There are few games above it.
const LAST_ONLINE: u16 = 2400;
/// A rating over the board is worth about this many more points online. Over as many, a user's number turns into one.
const POOL_GAP: u16 = 200;
/// The shipped net has seen few players over the board below this rating, and knows them better from online play.
const FIRST_OVER_THE_BOARD: u16 = 2300;
const STRENGTHS: [u16; 2] = [400, 3200];
/// Most unrated games in collections are by masters from before there were ratings.
const UNRATED_STRENGTH: u16 = 2500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mover {
    /// The kind of player that the net takes after when it is told nothing.
    #[default]
    Usual,
    Rated(Rating),
    /// As a game's tags give it, in training.
    Known(Persona),
}

impl Mover {
    /// The whole of a mixture.
    pub(super) const WHOLE: i32 = POOL_GAP as i32;

    pub(crate) fn rated(rating: Option<Rating>) -> Self {
        rating.map_or(Self::Usual, Self::Rated)
    }

    /// The rating of a blitz player on Lichess whose moves at the same pace are the most alike.
    pub(crate) fn online_points(rating: Rating) -> u16 {
        // Fitted by log loss. Lichess's own pools need none, as the net has learnt from their games.
        let correction = match rating.pool {
            Some(Pool::ChesscomBlitz) => 200,
            Some(Pool::ChesscomBullet) => 50,
            _ => 0,
        };
        rating.in_pool(Pool::LichessBlitz).points.saturating_sub(correction).max(1)
    }

    /// The one persona that is nearest to a rating.
    pub(crate) fn persona_at(rating: Rating) -> Persona {
        match Self::online_points(rating) {
            _ if is_master(rating) => Persona::today(Venue::OverTheBoard, rating.points),
            points if points < LAST_ONLINE + POOL_GAP / 2 => Persona::today(Venue::Online, points),
            points => Persona::today(Venue::OverTheBoard, points),
        }
    }

    /// The personas that the mover is made of, each with its share of the [`Self::WHOLE`].
    pub(super) fn mixture(self, usual: Persona) -> impl Iterator<Item = (Persona, i32)> {
        let parts = match self {
            Self::Usual => [(usual, Self::WHOLE), (usual, 0)],
            Self::Known(persona) => [(persona, Self::WHOLE), (usual, 0)],
            Self::Rated(rating) if is_master(rating) => [(Self::persona_at(rating), Self::WHOLE), (usual, 0)],
            Self::Rated(rating) => {
                let rating = Self::online_points(rating);
                let over_the_board = rating.saturating_sub(LAST_ONLINE).min(POOL_GAP).into();
                [
                    (Persona::today(Venue::Online, rating.min(LAST_ONLINE)), Self::WHOLE - over_the_board),
                    (Persona::today(Venue::OverTheBoard, rating), over_the_board),
                ]
            }
        };
        parts.into_iter().filter(|&(_, share)| share > 0)
    }

    /// The mover's rating on the online scale.
    pub(super) fn strength(self, usual: Persona) -> u16 {
        let of = |persona: Persona| match (persona.rating, persona.venue) {
            (None, _) => UNRATED_STRENGTH,
            (Some(rating), Venue::Online) => rating,
            (Some(rating), Venue::OverTheBoard) => rating.saturating_add(POOL_GAP),
        };
        let total: i32 = self.mixture(usual).map(|(persona, share)| i32::from(of(persona)) * share).sum();
        ((total / Self::WHOLE) as u16).clamp(STRENGTHS[0], STRENGTHS[1])
    }
}

fn is_master(rating: Rating) -> bool {
    rating.pool == Some(Pool::Fide) && rating.points >= FIRST_OVER_THE_BOARD
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_is_online_up_to_2400_and_a_grandmasters_from_2600() {
        let mixture = |points: u16| Mover::Rated(points.into()).mixture(Persona::default()).collect::<Vec<_>>();
        assert_eq!(mixture(1500), [(Persona::today(Venue::Online, 1500), 200)]);
        assert_eq!(
            mixture(2450),
            [(Persona::today(Venue::Online, 2400), 150), (Persona::today(Venue::OverTheBoard, 2450), 50)]
        );
        assert_eq!(mixture(2600), [(Persona::GRANDMASTER, 200)]);
        let strengths = [0, 1500, 2400, 2500, 2600, u16::MAX]
            .map(|points: u16| Mover::Rated(points.into()).strength(Persona::default()));
        assert_eq!(strengths, [400, 1500, 2400, 2550, 2800, 3200]);
    }

    #[test]
    fn a_rating_in_a_pool_is_converted_unless_it_is_a_masters() {
        let persona = |points, pool| Mover::persona_at(Rating::new(points, Some(pool)));
        assert_eq!(persona(1000, Pool::ChesscomBlitz), Persona::today(Venue::Online, 1225));
        assert_eq!(persona(1375, Pool::LichessBullet), Persona::today(Venue::Online, 1425));
        assert_eq!(persona(1780, Pool::Fide), Persona::today(Venue::Online, 1820));
        assert_eq!(persona(2400, Pool::Fide), Persona::today(Venue::OverTheBoard, 2400));
    }
}

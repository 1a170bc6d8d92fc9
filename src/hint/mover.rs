//! Whose move a hint is about.

use super::{Persona, Pool};

/// Up to this rating, a user's number is Lichess's. There are few games above it.
const LAST_ONLINE: u16 = 2400;
/// A rating over the board is worth about this many more points online. Over as many, a user's number turns into one.
const POOL_GAP: u16 = 200;
/// Most unrated games in collections are by masters from before there were ratings.
const UNRATED_STRENGTH: u16 = 2500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mover {
    /// The kind of player that the net takes after when it is told nothing.
    #[default]
    Usual,
    /// As a user gives it: one number.
    Rated(u16),
    /// As a game's tags give it, in training.
    Known(Persona),
}

impl Mover {
    /// The ratings that can be asked for.
    pub(crate) const RATINGS: std::ops::RangeInclusive<u16> = 400..=3200;
    /// The whole of a mixture.
    pub(super) const WHOLE: i32 = POOL_GAP as i32;

    pub(crate) fn rated(rating: Option<u16>) -> Self {
        rating.map_or(Self::Usual, Self::Rated)
    }

    /// The one persona that is nearest to a user's number.
    pub(crate) fn persona_at(rating: u16) -> Persona {
        Persona::today(if rating < LAST_ONLINE + POOL_GAP / 2 { Pool::Online } else { Pool::OverTheBoard }, rating)
    }

    /// The personas that the mover is made of, each with its share of the [`Self::WHOLE`].
    pub(super) fn mixture(self, usual: Persona) -> impl Iterator<Item = (Persona, i32)> {
        let parts = match self {
            Self::Usual => [(usual, Self::WHOLE), (usual, 0)],
            Self::Known(persona) => [(persona, Self::WHOLE), (usual, 0)],
            Self::Rated(rating) => {
                let over_the_board = rating.saturating_sub(LAST_ONLINE).min(POOL_GAP).into();
                [
                    (Persona::today(Pool::Online, rating.min(LAST_ONLINE)), Self::WHOLE - over_the_board),
                    (Persona::today(Pool::OverTheBoard, rating), over_the_board),
                ]
            }
        };
        parts.into_iter().filter(|&(_, share)| share > 0)
    }

    /// The mover's rating on the online scale.
    pub(super) fn strength(self, usual: Persona) -> u16 {
        let of = |persona: Persona| match (persona.rating, persona.pool) {
            (None, _) => UNRATED_STRENGTH,
            (Some(rating), Pool::Online) => rating,
            (Some(rating), Pool::OverTheBoard) => rating.saturating_add(POOL_GAP),
        };
        let total: i32 = self.mixture(usual).map(|(persona, share)| i32::from(of(persona)) * share).sum();
        ((total / Self::WHOLE) as u16).clamp(*Self::RATINGS.start(), *Self::RATINGS.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_is_online_up_to_2400_and_a_grandmasters_from_2600() {
        let mixture = |rating| Mover::Rated(rating).mixture(Persona::default()).collect::<Vec<_>>();
        assert_eq!(mixture(1500), [(Persona::today(Pool::Online, 1500), 200)]);
        assert_eq!(
            mixture(2450),
            [(Persona::today(Pool::Online, 2400), 150), (Persona::today(Pool::OverTheBoard, 2450), 50)]
        );
        assert_eq!(mixture(2600), [(Persona::GRANDMASTER, 200)]);
        let strengths =
            [0, 1500, 2400, 2500, 2600, u16::MAX].map(|rating| Mover::Rated(rating).strength(Persona::default()));
        assert_eq!(strengths, [400, 1500, 2400, 2550, 2800, 3200]);
    }
}

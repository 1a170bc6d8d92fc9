//! A player's openings, and where each first goes wrong.

use std::{cmp::Reverse, collections::BTreeMap};

use shakmaty::Color;

use super::{AnalysedGame, MistakeInGame, decision::score, habits};
use crate::{
    chess::Move,
    hint::{Opening, Repertoire},
    review::OpeningName,
};

const OPENINGS_FOR_EACH_SIDE: usize = 6;
/// A later mistake has nothing to do with the opening.
const EARLY_PLIES: usize = 30;

/// The games with one side in one opening, whichever its variation.
pub(crate) struct RepertoireLine<'a> {
    pub(crate) side: Color,
    /// `None` for all the other games with that side.
    pub(crate) name: Option<&'static str>,
    /// How most of them went.
    pub(crate) moves: Vec<Move>,
    pub(crate) games: usize,
    pub(crate) score: Option<f64>,
    /// The id of the last of them.
    pub(crate) latest_game: String,
    /// The number of the move by which half the games have had a mistake, unless fewer than half ever do.
    pub(crate) usual_move: Option<u32>,
    /// Of the games' first mistakes, if they come early: the one that was made most often, or else the earliest, and in how many games.
    pub(crate) first_mistake: Option<(MistakeInGame<'a>, usize)>,
}

/// White's and then Black's, the commonest first. Every game is in one.
pub(super) fn repertoire<'a>(games: &'a [AnalysedGame<'a>]) -> Vec<RepertoireLine<'a>> {
    let lines = |side| {
        let name = |analysed: &AnalysedGame| {
            let game = &analysed.player_game.game;
            OpeningName::along(game, game.moves()).map(|(opening, _)| opening.family())
        };
        let own: Vec<_> =
            games.iter().filter(|game| game.player_game.side == side).map(|game| (name(game), game)).collect();
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        own.iter().filter_map(|&(name, _)| name).for_each(|name| *counts.entry(name).or_default() += 1);
        let mut listed: Vec<_> = counts.keys().copied().collect();
        listed.sort_by_key(|name| Reverse(counts[name]));
        listed.truncate(OPENINGS_FOR_EACH_SIDE);
        let line = |name: Option<&'static str>| {
            let members = own.iter().filter(|(own, _)| own.filter(|own| listed.contains(own)) == name);
            RepertoireLine::of(side, name, &members.map(|&(_, game)| game).collect::<Vec<_>>())
        };
        listed.iter().copied().map(Some).chain([None]).filter_map(line).collect::<Vec<_>>()
    };
    [Color::White, Color::Black].into_iter().flat_map(lines).collect()
}

impl<'a> RepertoireLine<'a> {
    fn of(side: Color, name: Option<&'static str>, games: &[&'a AnalysedGame<'a>]) -> Option<Self> {
        let latest_game = games.last()?.player_game.id();
        let repertoire = || Repertoire::new(games.iter().map(|game| game.player_game.opening_game()).collect());
        let usual = name.and_then(|_| repertoire().openings(side).into_iter().next());
        let moves = usual.map_or(Vec::new(), |Opening { stem, sequel, .. }| [stem, sequel].concat());
        let firsts = || games.iter().filter_map(|game| game.mistakes().next());
        let mut numbers: Vec<_> = firsts().map(|mistake| mistake.game().fullmoves().get()).collect();
        numbers.sort_unstable();
        let commonest = habits::alike(firsts().filter(|mistake| mistake.ply < EARLY_PLIES)).into_iter().next();
        let first_mistake = commonest.and_then(|alike| Some((*alike.last()?, alike.len())));
        let (score, usual_move) = (score(games.iter().copied()), numbers.get((games.len() - 1) / 2).copied());
        Some(Self { side, name, moves, games: games.len(), score, latest_game, usual_move, first_mistake })
    }
}

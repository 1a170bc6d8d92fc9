//! A preparation as `touchmove prepare` prints it.

use std::{cmp::Reverse, fmt};

use super::{
    NO_DANGER, NO_WEAK_SPOT, basis, best_play, coverage, danger, mistake, moves, opening, percent, poor_line,
    punishment, terms, title, usual_play, weak_spot,
};
use crate::{
    chess::Game,
    prepare::{ListedMove, PlayedLine, Preparation, PreparedLine, PreparedSide, Results},
    render::english::{
        report::outline::{self, Block, Section, Table},
        side,
    },
};

/// So many of the tree's moves are listed, and of the weak spots.
const LISTED_MOVES: usize = 24;
const LISTED_SPOTS: usize = 5;

impl fmt::Display for Preparation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&outline::text(title(self), self.sides.iter().flat_map(sections).collect()))
    }
}

fn sections(prepared @ PreparedSide { results, .. }: &PreparedSide) -> [Section; 4] {
    let entry = |game: &Game, sentences: Vec<String>| {
        let heading = match (game.moves(), opening(game)) {
            ([], _) => "At the start".into(),
            (_, Some(name)) => format!("{} ({name})", moves(game)),
            (_, None) => moves(game),
        };
        [Block::Example(heading)].into_iter().chain(sentences.into_iter().map(|text| Block::Text(format!("  {text}"))))
    };
    let lines = prepared.lines.iter().flat_map(|line @ PreparedLine { game, .. }| {
        let trap = line.mistake.iter().flat_map(|trap| [Some(mistake(game, trap)), punishment(game, &trap.comparison)]);
        entry(
            game,
            [terms(line)].into_iter().chain(trap.flatten()).chain(usual_play(line)).chain([best_play(line)]).collect(),
        )
    });
    let spots = prepared.weak_spots.iter().take(LISTED_SPOTS).flat_map(|spot| entry(&spot.game, vec![weak_spot(spot)]));
    let poor = prepared.poor_lines.iter().flat_map(|line| entry(&line.after(), vec![poor_line(line, *results)]));
    let or_else = |blocks: Vec<Block>, text: &str, is_known: bool| {
        if blocks.is_empty() && is_known { vec![Block::Text(text.into())] } else { blocks }
    };
    let dangers =
        prepared.dangers.iter().flatten().flat_map(|found| entry(&found.line.after(), vec![danger(found, *results)]));
    let [own, theirs] = [prepared.side, !prepared.side].map(side);
    [
        Section::new(
            &format!("What to play as {own}"),
            [Block::Text(format!("{} {}", basis(prepared), coverage(prepared)))].into_iter().chain(lines),
        ),
        Section::new(&format!("What they play as {theirs}"), tree(&prepared.tree, results.games)),
        Section::new(
            &format!("Where they go wrong as {theirs}"),
            or_else(spots.chain(poor).collect(), NO_WEAK_SPOT, !prepared.leans_on_forecast()),
        ),
        Section::new(
            &format!("Your own habits as {own}"),
            or_else(dangers.collect(), NO_DANGER, prepared.dangers.is_some()),
        ),
    ]
}

/// The commonest and the likeliest of the moves in so many `games`, each indented under the one before it.
fn tree(all: &[ListedMove], games: usize) -> Option<Block> {
    // A move counts for no more than the one before it, which a transposition may have passed by.
    let mut way = vec![games];
    let mut weigh = |ListedMove { line, chance }: &ListedMove| {
        way.truncate(line.before.moves().len() + 1);
        let before = way[way.len() - 1];
        let expected = (before as f64 * chance.unwrap_or_default()) as usize;
        way.push(before.min(line.branch.results.games).max(expected));
        (way[way.len() - 1], Reverse(way.len()))
    };
    let weights: Vec<_> = all.iter().map(&mut weigh).collect();
    let is_listed = |weight: &_| weights.iter().filter(|&other| other > weight).count() < LISTED_MOVES;
    let row = |(ListedMove { line: PlayedLine { before, branch }, chance }, _): (&ListedMove, _)| {
        let Results { games, won, drawn, lost, .. } = branch.results;
        [
            format!("{}{}", " ".repeat(before.moves().len()), before.numbered(&[branch.mv])),
            games.to_string(),
            format!("+{won} ={drawn} -{lost}"),
            branch.latest.map(|date| date.to_string()).unwrap_or_default(),
            chance.map(percent).unwrap_or_default(),
        ]
    };
    let rows = all.iter().zip(&weights).filter(|(_, weight)| is_listed(weight)).map(row);
    (!all.is_empty()).then(|| Block::Table(Table::of(["Move", "Games", "Their results", "Latest", "Next time"], rows)))
}

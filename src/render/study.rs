//! Drills as PGN, a game for each, which a study imports as its chapters.

use super::english::{report as words, side};
use crate::{
    chess::Game,
    pgn::{Note, Transcript, Variation},
    review::report::Drill,
};

/// What every drill's `Annotator` tag says, by which an earlier export is known.
pub(crate) const DRILL_ANNOTATOR: &str = "Touchmove drills";

pub(crate) fn study(drills: &[Drill]) -> String {
    (1..).zip(drills).map(|(number, drill)| chapter(number, drill)).collect()
}

fn chapter(number: usize, drill: &Drill) -> String {
    let game: Game = drill.slip.game().last_plies(0);
    let mut tree = Variation::of(&drill.solution.moves);
    tree.preface.push(words::task(drill));
    let mut played = Variation::of(&drill.slip.played().moves[..1]);
    played.nodes[0].nags.push(2);
    played.nodes[0].notes.push(Note::Comment(words::verdict(drill.slip)));
    tree.nodes[0].notes.extend([Note::Comment(words::answer(drill)), Note::Variation(played)]);
    let name = format!("Drill {number}");
    let tags = [
        ("Event", name.as_str()),
        ("ChapterName", &name),
        ("Annotator", DRILL_ANNOTATOR),
        ("Orientation", &side(game.turn()).to_lowercase()),
    ]
    .map(|(tag, value)| (tag.to_owned(), value.to_owned()));
    Transcript { tags: tags.into(), game: &game, tree: &tree, outcome: None }.to_string()
}

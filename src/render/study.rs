//! Drills as PGN, a game for each, which a study imports as its chapters.

use super::english::{report as words, side};
use crate::{
    chess::Game,
    games::DRILL_ANNOTATOR,
    pgn::{Note, Transcript, Variation, checksum_tag},
    review::report::Drill,
};

/// The first drill has a tag with a checksum of all the rest.
pub(crate) fn study(drills: &[Drill]) -> String {
    let text: String = (1..).zip(drills).map(|(number, drill)| chapter(number, drill)).collect();
    text.replacen("[FEN ", &format!("{}\n[FEN ", checksum_tag(&text)), 1)
}

fn chapter(number: usize, drill: &Drill) -> String {
    let game: Game = drill.mistake.game().last_plies(0);
    let mut tree = Variation::of(&drill.solution.moves);
    tree.preface.push(words::task(drill));
    let mut played = Variation::of(&[drill.mistake.played()]);
    played.nodes[0].nags.push(2);
    played.nodes[0].notes.push(Note::Comment(words::verdict(drill.mistake)));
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

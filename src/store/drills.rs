//! Telling an export of drills, which may be replaced, from one that has a user's work in it.

use std::ops::ControlFlow;

use crate::{
    games::DRILL_ANNOTATOR,
    pgn::{self, Found, Node, Note, Reading, Record, Stream, Transcript, checksum_tag},
};

/// Whether `text` is an export of drills that nothing was added to.
pub(super) fn is_untouched_study(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    if let Some(tag) = text.lines().find(|line| line.starts_with("[Checksum ")) {
        return tag == checksum_tag(&text.replacen(tag, "", 1));
    }
    // An export from before there were checksums must have our shape, and must be all that is in the file.
    let mut rewritten = String::new();
    let stream = Stream { name: "", bytes: &mut text.as_bytes(), is_meant_as_pgn: true };
    let read = pgn::read_stream(stream, Reading::LOSSLESS, &mut |found| match found {
        Found::Game(record) if has_shape_of_chapter(&record) => {
            let Record { tags, game, tree, .. } = *record;
            rewritten += &Transcript { tags: tags.written, game: &game, tree: &tree, outcome: None }.to_string();
            ControlFlow::Continue(())
        }
        _ => ControlFlow::Break(()),
    });
    read.is_ok() && rewritten.split_whitespace().eq(text.split_whitespace())
}

fn has_shape_of_chapter(Record { tags, tree, .. }: &Record) -> bool {
    let ([task], [first, rest @ ..]) = (&tree.preface[..], &tree.nodes[..]) else { return false };
    let [Note::Comment(answer), Note::Variation(played)] = &first.notes[..] else { return false };
    let ([], [Node { nags, notes, .. }]) = (&played.preface[..], &played.nodes[..]) else { return false };
    let [Note::Comment(verdict)] = &notes[..] else { return false };
    // A move's number ends in a stop too, but a move follows it.
    let sentences = |text: &str| {
        let is_move = |word: &str| word.starts_with("O-O") || word.contains(char::is_numeric);
        1 + text.split(". ").skip(1).filter(|rest| !rest.split(' ').next().is_some_and(is_move)).count()
    };
    let is_named = tags.known("Event").is_some_and(|name| name.starts_with("Drill "))
        && tags.known("Event") == tags.known("ChapterName");
    let has_tags = is_named && tags.written.len() == 12 && tags.known("Annotator") == Some(DRILL_ANNOTATOR);
    has_tags
        && task
            .get(5..)
            .is_some_and(|task| task.starts_with(" to move. From game ") && task.ends_with(" would find it."))
        && answer.starts_with("The answer is ")
        && answer.rsplit(' ').skip(1).take(2).eq(["played", "You"])
        && verdict.starts_with(char::is_numeric)
        && verdict.ends_with('.')
        && [sentences(answer), sentences(verdict)] == [2, 1]
        && (first.nags.is_empty() && nags[..] == [2])
        && rest.iter().all(|node| node.nags.is_empty() && node.notes.is_empty())
}

//! Openings as PGN with variations, a game for each colour.

use shakmaty::Color;

use super::{
    annotation::glyph_of,
    english::{objection, preparation as words, side},
};
use crate::{
    chess::{Game, Move},
    coach::Comparison,
    games::DRILL_ANNOTATOR,
    pgn::{Note, Transcript, Variation, checksum_tag},
    prepare::{Preparation, PreparedLine, PreparedSide},
};

/// So many plies show how the game goes on after their best move, and their likeliest.
const BEST_PLAY_PLIES: usize = 2;

/// It has a tag with a checksum of all the rest, as an export of drills does.
pub(crate) fn of_preparation(preparation: &Preparation) -> String {
    let text: String = preparation.sides.iter().map(|prepared| of_side(preparation, prepared)).collect();
    text.replacen("\n[Orientation ", &format!("\n{}\n[Orientation ", checksum_tag(&text)), 1)
}

pub(crate) fn of_side(preparation: &Preparation, prepared: &PreparedSide) -> String {
    let mut tree = Variation {
        preface: vec![format!("{} {}", words::basis(prepared), words::coverage(prepared))],
        nodes: Vec::new(),
    };
    // The likeliest line is the main one.
    let mut lines: Vec<_> = prepared.lines.iter().collect();
    lines.sort_by(|one, other| other.reach.total_cmp(&one.reach));
    // A prepared move comes before the one with which a shorter line goes on.
    for line in &lines {
        tree.insert(line.game.moves());
    }
    for line @ PreparedLine { game, mistake, best, usual, .. } in lines {
        let further = |moves: &[Move], plies: usize| [game.moves(), &moves[..plies.min(moves.len() / 2 * 2)]].concat();
        comment(&mut tree, game.moves(), words::terms(line));
        if let Some(trap) = mistake {
            let played = &trap.comparison.played.moves;
            let way = [game.moves(), &played[..1]].concat();
            comment(&mut tree, &way, words::mistake(game, trap));
            if let Some((node, severity)) = tree.insert(&way).zip(trap.comparison.severity()) {
                node.nags = vec![glyph_of(severity).0];
            }
            tree.insert(&further(played, 1 + words::PUNISHMENT_PLIES));
        }
        if let Some(((_, usual), text)) = usual.as_ref().zip(words::usual_play(line)) {
            comment(&mut tree, &[game.moves(), &usual.moves[..1]].concat(), text);
            tree.insert(&further(&usual.moves, BEST_PLAY_PLIES));
        }
        comment(&mut tree, &[game.moves(), &best.moves[..1]].concat(), words::best_play(line));
        tree.insert(&further(&best.moves, BEST_PLAY_PLIES));
    }
    chapter(&words::title(preparation), prepared.side, &tree)
}

/// Each line ends with one of the user's moves, which may stand in for a mistake of theirs.
pub(crate) fn of_usual_lines(side: Color, lines: &[(Game, Option<Comparison>)]) -> String {
    let mut tree = Variation::default();
    for (game, mistake) in lines {
        tree.insert(game.moves());
        if let Some(found) = mistake {
            let before = game.truncated(game.moves().len() - 1);
            let usual = before.san(found.played.moves[0]);
            comment(&mut tree, game.moves(), format!("Your usual {usual} {}.", objection(&before, found)));
        }
    }
    chapter("Your openings", side, &tree)
}

/// It goes before any variation.
fn comment(tree: &mut Variation, moves: &[Move], text: String) {
    if let Some(node) = tree.insert(moves) {
        node.notes.insert(0, Note::Comment(text));
    }
}

fn chapter(title: &str, own: Color, tree: &Variation) -> String {
    let name = format!("{title}, as {}", side(own));
    let tags = [
        ("Event", name.as_str()),
        ("ChapterName", &name),
        ("Annotator", DRILL_ANNOTATOR),
        ("Orientation", &side(own).to_lowercase()),
    ];
    let tags = tags.map(|(tag, value)| (tag.to_owned(), value.to_owned())).into();
    Transcript { tags, game: &Game::new(), tree, outcome: None }.to_string()
}

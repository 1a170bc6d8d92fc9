//! What the targets in `.ci/fuzz` run. None may panic, whatever the bytes. This is no part of the API.

use crate::{
    chess::Game,
    forecast::{Forecaster, Nets},
    hint::HintModel,
    pgn::{Found, Reading, Record, Transcript, read_all},
};

fn records(bytes: &[u8], keeps_notes: bool) -> Vec<Record> {
    let all = read_all(bytes, Reading { keeps_notes, ..Reading::LOSSLESS }).unwrap_or_default();
    all.into_iter().filter_map(|found| if let Found::Game(record) = found { Some(*record) } else { None }).collect()
}

/// The short cuts of a plain reading change no game, and what is written reads back.
pub fn pgn(bytes: &[u8]) {
    let whole = records(bytes, true);
    for plain in records(bytes, false) {
        assert!(whole.iter().any(|record| record.game == plain.game));
    }
    for Record { tags, game, tree, .. } in whole {
        let written = Transcript { tags: tags.written, game: &game, tree: &tree, outcome: tags.outcome }.to_string();
        assert_eq!(
            records(written.as_bytes(), true).first().map(|record| record.game.moves()),
            Some(game.moves()),
            "{written}"
        );
    }
}

/// A position that is accepted reads back, and can be played from.
pub fn fen(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for game in [Game::from_fen(&text), Game::from_chess960_fen(&text)].into_iter().flatten() {
        assert_eq!(Game::from_fen(&game.fen()).map(|again| *again.position()), Ok(*game.position()));
        for (mv, _) in HintModel::board().hint(&game).moves() {
            assert_eq!(game.parse_move(&game.san(mv)), Ok(mv));
            game.after(mv).position().to_chess();
        }
    }
}

/// Any line can be read as any command.
pub fn uci(bytes: &[u8]) {
    crate::uci::parse_only(&String::from_utf8_lossy(bytes));
}

/// A net that is accepted can be run.
pub fn model(bytes: &[u8]) {
    let Ok(nets) = Nets::default().with_bytes("fuzz", bytes) else { return };
    let mut forecaster = Forecaster::with(&nets);
    forecaster.set_nodes(1);
    assert_eq!(forecaster.forecast(&Game::new(), None).moves().len(), 20);
}

use std::{collections::BTreeMap, convert::identity, sync::LazyLock};

use proptest::prelude::*;
use shakmaty::Square;

use super::{board::BoardNet, *};
use crate::{
    chess::{Game, testing::*},
    net::{Cpu, ModelFile},
};

fn ranking(hint: &Hint) -> Vec<(String, u64)> {
    hint.pieces().iter().map(|piece| (piece.to_string(), piece.weight)).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn exactly_the_movable_slots_share_the_probability(game in any_game(200)) {
        let slots = Situation::of(&game).slots;
        let movable: Vec<_> = game.legal_moves().iter().map(|mv| slots.slot_at(game.turn(), mv.from()).unwrap().index()).collect();
        for model in [HintModel::board(), HintModel::paper()] {
            let probabilities = model.hint(&game).probabilities();
            prop_assert!((0..16).all(|slot| (probabilities[slot] > 0.0) == movable.contains(&slot)));
            prop_assert!(movable.is_empty() || (probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn the_board_hint_does_not_depend_on_the_slots(game in any_game(120)) {
        let bare = Situation::bare(game.position());
        let mut inherited = bare;
        inherited.slots = Situation::of(&game).slots;
        let [fresh, old] = [bare, inherited].map(|situation| ranking(&HintModel::board().hint_for(&situation, Mover::Usual)));
        prop_assert_eq!(fresh, old);
    }

    #[test]
    fn every_cpu_gives_the_same_hint(game in any_game(120), rating: u16) {
        static NET: LazyLock<BoardNet> = LazyLock::new(|| BoardNet::from_file(&ModelFile::builtin("board").unwrap()).unwrap());
        let [portable, best] = [Cpu::BASELINE, Cpu::detect()].map(|cpu| NET.weigh(cpu, &Situation::of(&game), Mover::Rated(crate::rating::Rating::new(rating, None)), &game.legal_moves()));
        prop_assert_eq!(portable, best);
    }

    #[test]
    fn a_forgotten_history_is_as_good_as_none(game in any_game(120)) {
        let mut forgetful = Situation::of(&game);
        forgetful.forget_all_but(0);
        let [forgotten, bare] = [forgetful, Situation::bare(game.position())].map(|situation| ranking(&HintModel::board().hint_for(&situation, Mover::Usual)));
        prop_assert_eq!(forgotten, bare);
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_hint(damage in prop::collection::vec((0..700usize, any::<u8>()), 1..4)) {
        let mut bytes = ModelFile::builtin("paper").unwrap().to_bytes();
        for (index, byte) in damage {
            bytes[index] = byte;
        }
        if let Ok(model) = ModelFile::parse("damaged", &bytes).and_then(|file| HintModel::from_file(&file)) {
            prop_assert_eq!(model.hint(&Game::new()).pieces().len(), 10);
        }
    }
}

#[test]
fn mirrored_positions_get_mirrored_hints() {
    let weights = |fen, view: fn(Square) -> Square| {
        let hint = HintModel::board().hint(&Game::from_fen(fen).unwrap());
        let moves = hint.weighted_moves().iter().map(|&(mv, weight)| ((view(mv.from()), view(mv.to())), weight));
        let pieces = hint.pieces().iter().map(|piece| (view(piece.square), piece.weight));
        (moves.collect::<BTreeMap<_, _>>(), pieces.collect::<BTreeMap<_, _>>())
    };
    assert_eq!(
        weights("2r3k1/pp3ppp/4b3/3p4/3P4/2N5/PP3PPP/4R1K1 w - -", identity),
        weights("1k3r2/ppp3pp/3b4/4p3/4P3/5N2/PPP3PP/1K1R4 w - -", Square::flip_horizontal)
    );
}

/// Moves have different numbers of rows, so they get one weight only if their sums saturate.
#[test]
fn the_largest_weights_do_not_overflow() {
    for (value, others) in [(i16::MAX, 1), (127 * 32, 1), (i16::MAX, i16::MAX), (-i16::MAX, 1), (-i16::MAX, -i16::MAX)]
    {
        let mut file = ModelFile::builtin("board").unwrap();
        for (name, matrix) in &mut file.matrices {
            matrix.values.to_mut().fill(if name == "moves" { value } else { others });
        }
        let hint = HintModel::from_file(&file).unwrap().hint(&game_of("e4 e5 Nf3 Nc6"));
        let weights: Vec<_> = hint.weighted_moves().iter().map(|&(_, weight)| weight).collect();
        assert_eq!(weights, [1 << 40; 27], "{value}, {others}");
    }
}

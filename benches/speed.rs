//! `cargo bench --bench speed`: PGN encoding, SAN, hint inference, evaluation and search.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{hint::black_box, io::Read};

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use shakmaty::{CastlingMode, Chess, Position, fen::Fen, san::SanPlus};
use touchmove::{Engine, Game, HintMode, HintModel, Limits, read_pgn};

fn positions() -> Vec<Game> {
    include_str!("positions.fen").lines().map(|fen| Game::from_fen(fen).unwrap()).collect()
}

fn encoding(criterion: &mut Criterion) {
    let mut text = Vec::new();
    let archive = &include_bytes!("../data/world-champions.pgn.zst")[..];
    zstd::Decoder::new(archive).unwrap().take(1 << 20).read_to_end(&mut text).unwrap();
    let encode = |game: Game| {
        for &played in game.moves() {
            black_box(game.numeric(played));
        }
    };
    let mut group = criterion.benchmark_group("pgn");
    group.throughput(Throughput::Bytes(text.len() as u64));
    group.bench_function("encode", |bencher| {
        bencher.iter(|| read_pgn("data", &text[..], |game| game.into_iter().for_each(encode)))
    });
}

fn networks(criterion: &mut Criterion) {
    let games = positions();
    let mut engine = Engine::new();
    let mut games = games.iter().cycle();
    for (name, model) in [("hint/board", HintModel::board()), ("hint/paper", HintModel::paper())] {
        criterion.bench_function(name, |bencher| bencher.iter(|| model.hint(games.next().unwrap())));
    }
    criterion
        .bench_function("evaluate/from scratch", |bencher| bencher.iter(|| engine.evaluate(games.next().unwrap())));
}

fn spelling(criterion: &mut Criterion) {
    let ours: Vec<_> = positions().into_iter().map(|game| (game.legal_moves(), game)).collect();
    let chess =
        |game: &Game| game.fen().parse::<Fen>().unwrap().into_position::<Chess>(CastlingMode::Standard).unwrap();
    let theirs: Vec<_> = positions().iter().map(chess).map(|chess| (chess.legal_moves(), chess)).collect();
    let mut group = criterion.benchmark_group("san");
    group.throughput(Throughput::Elements(ours.len() as u64));
    group.bench_function("ours", |bencher| {
        bencher.iter(|| ours.iter().flat_map(|(moves, game)| moves.iter().map(|&mv| game.san(mv).len())).sum::<usize>())
    });
    group.bench_function("shakmaty", |bencher| {
        let length = |chess: &Chess, mv| SanPlus::from_move(chess.clone(), mv).to_string().len();
        bencher
            .iter(|| theirs.iter().flat_map(|(moves, chess)| moves.iter().map(|&mv| length(chess, mv))).sum::<usize>())
    });
}

fn search(criterion: &mut Criterion) {
    const NODES: u64 = 100_000;
    let game = &positions()[4];
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(NODES)).sample_size(20);
    for mode in [HintMode::Off, HintMode::Guarded, HintMode::Strict] {
        let fresh = || {
            let mut engine = Engine::new();
            engine.set_hint_mode(mode);
            engine.new_game();
            engine
        };
        group.bench_function(mode.to_string(), |bencher| {
            bencher.iter_batched_ref(
                fresh,
                |engine| engine.search(game, &Limits::nodes(NODES)),
                BatchSize::PerIteration,
            );
        });
    }
}

criterion_group!(benches, encoding, spelling, networks, search);
criterion_main!(benches);

//! The Othello expert system of Vuppala Sreenivas, *Game Playing Using Expert Systems*, with the look-ahead that it
//! proposes: `cargo run --release --example othello -- --help`.

mod board;
mod players;
mod priorities;

use std::io::{self, Write};

use board::{Board, Cell, Side};
use clap::Parser;
use fastrand::Rng;

/// Play Othello: against the computer, against each other, or the computer against itself
#[derive(Parser)]
struct Args {
    /// Who plays White, and moves first
    #[arg(long, value_enum, default_value = "human")]
    white: Player,
    /// Who plays Black
    #[arg(long, value_enum, default_value = "expert")]
    black: Player,
    /// How many moves the look-ahead sees
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=12))]
    depth: u32,
    /// Play this many games in silence, changing colours after each, and print the score
    #[arg(long)]
    games: Option<u32>,
    /// Makes the chance choices repeatable
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Player {
    Human,
    Random,
    Expert,
    LookAhead,
}

/// Plays until the game or the input ends.
fn play(players: [Player; 2], depth: u32, rng: &mut Rng, out: &mut impl Write) -> io::Result<Board> {
    let mut board = Board::new();
    while board.ending().is_none() {
        let cell = match players[usize::from(board.turn == Side::Black)] {
            _ if board.legal_cells().is_empty() => None,
            Player::Random => rng.choice(board.legal_cells()),
            Player::Expert => players::expert(&board, rng),
            Player::LookAhead => players::look_ahead(&board, depth),
            Player::Human => match ask(&board, out)? {
                None => break,
                cell => cell,
            },
        };
        writeln!(out, "{:?}: {}", board.turn, cell.map_or("pass".into(), board::name))?;
        board = board.after(cell);
    }
    Ok(board)
}

/// `None` at the end of the input.
fn ask(board: &Board, out: &mut impl Write) -> io::Result<Option<Cell>> {
    let names: Vec<String> = board.legal_cells().into_iter().map(board::name).collect();
    writeln!(out, "{board}\n{:?} to move: {}", board.turn, names.join(" "))?;
    for line in io::stdin().lines() {
        let text = line?.trim().to_lowercase();
        match board.legal_cells().into_iter().find(|&cell| board::name(cell) == text) {
            None => writeln!(out, "{text:?} is not one of {}.", names.join(" "))?,
            cell => return Ok(cell),
        }
    }
    Ok(None)
}

/// The first player's wins, draws and losses.
fn contest([first, second]: [Player; 2], games: u32, depth: u32, rng: &mut Rng) -> io::Result<[u32; 3]> {
    let mut results = [0; 3];
    for game in 0..games {
        let (players, side) =
            if game % 2 == 0 { ([first, second], Side::White) } else { ([second, first], Side::Black) };
        let board = play(players, depth, rng, &mut io::sink())?;
        results[(1 - (board.discs(side) - board.discs(side.other())).signum()) as usize] += 1;
    }
    Ok(results)
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut out = io::stdout();
    let players = [args.white, args.black];
    let mut rng = args.seed.map_or_else(Rng::new, Rng::with_seed);
    if let Some(games) = args.games {
        anyhow::ensure!(
            !players.contains(&Player::Human),
            "--games needs two computer players, such as --white random"
        );
        let [won, drawn, lost] = contest(players, games, args.depth, &mut rng)?;
        return Ok(writeln!(out, "{:?} against {:?}: {won} won, {drawn} drawn, {lost} lost", args.white, args.black)?);
    }
    let board = play(players, args.depth, &mut rng, &mut out)?;
    let ending = board.ending();
    let white = board.discs(Side::White);
    let black = board.discs(Side::Black);
    let verdict = ["Black wins", "a draw", "White wins"][((white - black).signum() + 1) as usize];
    let summary = ending.map_or("Unfinished".into(), |ending| format!("{ending}: {verdict}"));
    Ok(writeln!(out, "{board}\n{summary}. White has {white} discs, and Black {black}.")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expert_beats_chance_and_looking_ahead_beats_the_expert() {
        for players in [[Player::Expert, Player::Random], [Player::LookAhead, Player::Expert]] {
            let [won, _, lost] = contest(players, 30, 3, &mut Rng::with_seed(1)).unwrap();
            assert!(won > 2 * lost, "{players:?}: {won} to {lost}");
        }
    }
}

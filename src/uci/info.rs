//! An analysis as UCI lines.

use crate::{
    chess::Game,
    eval::Score,
    hint::Hint,
    search::{Analysis, Bound, Line},
};

/// An `info` line for each of the analysis's lines. `wdl` gives any chances to show for a score, in thousandths.
pub(super) fn lines(game: &Game, analysis: &Analysis, wdl: &dyn Fn(Score) -> Option<[u32; 3]>) -> String {
    if analysis.lines.is_empty() {
        return format!("info depth 0 score {} 0", if game.position().in_check() { "mate" } else { "cp" });
    }
    let Analysis { depth, selective_depth, nodes, hash_permille, tablebase_hits, elapsed, .. } = *analysis;
    let millis = elapsed.as_millis();
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let info = |(number, line): (u32, &Line)| {
        let moves: Vec<String> = line.moves.iter().map(|&mv| game.uci(mv)).collect();
        format!(
            "info depth {depth} seldepth {} multipv {number} score {} nodes {nodes} nps {speed} \
             hashfull {hash_permille} tbhits {tablebase_hits} time {millis} pv {}",
            selective_depth.max(1),
            score(line, wdl(line.score)),
            moves.join(" "),
        )
    };
    (1..).zip(&analysis.lines).map(info).collect::<Vec<_>>().join("\n")
}

fn score(line: &Line, wdl: Option<[u32; 3]>) -> String {
    let value =
        line.score.mate_in().map_or_else(|| format!("cp {}", line.score.raw()), |moves| format!("mate {moves}"));
    let bound = match line.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let wdl = wdl.map(|[win, draw, loss]| format!(" wdl {win} {draw} {loss}"));
    format!("{value}{bound}{}", wdl.unwrap_or_default())
}

pub(super) fn hint(analysis: &Analysis) -> Option<String> {
    let piece = analysis.hint.as_ref()?.pieces().first()?;
    Some(format!("hint: {piece} ({:.0}%)", 100.0 * piece.probability))
}

/// Up to twenty moves, as far as they round to a hundredth or more.
pub(super) fn forecast(game: &Game, forecast: &Hint) -> Option<String> {
    let listed = forecast.moves().take(20).filter(|&(_, probability)| probability > 0.005);
    let words: Vec<_> = listed.map(|(mv, probability)| format!("{} {probability:.2}", game.uci(mv))).collect();
    (!words.is_empty()).then(|| format!("forecast {}", words.join(" ")))
}

pub(super) fn overruling(game: &Game, analysis: &Analysis) -> Option<String> {
    let piece = analysis.hint.as_ref()?.pieces().first()?;
    let best = analysis.best_move()?;
    (!analysis.followed_hint)
        .then(|| format!("hint overruled: the search prefers {} to moving the {piece}", game.uci(best)))
}

pub(super) fn best_move(game: &Game, analysis: &Analysis) -> String {
    match *analysis.lines.first().map_or(&[][..], |line| &line.moves) {
        [] => "bestmove (none)".into(),
        [best] => format!("bestmove {}", game.uci(best)),
        [best, reply, ..] => format!("bestmove {} ponder {}", game.uci(best), game.uci(reply)),
    }
}

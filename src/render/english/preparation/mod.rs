//! A preparation in words. It speaks to the user, of the opponent as "they".

mod terminal;

use super::{fault::harm, profile, review::counted, side};
use crate::{
    chess::Game,
    coach::{Comparison, Trap},
    prepare::{Danger, PlayedLine, Preparation, PreparedLine, PreparedSide, Results, WeakSpot},
    review::OpeningName,
};

/// So many plies show how to punish a mistake.
pub(crate) const PUNISHMENT_PLIES: usize = 5;

pub(crate) fn title(Preparation { player, rating, .. }: &Preparation) -> String {
    match player {
        Some(name) => format!("Against {name}, rated {}", profile::rating(*rating)),
        None => format!("Against a player rated {}", rating.rating),
    }
}

/// What the plan for one colour rests on.
pub(crate) fn basis(prepared @ PreparedSide { results, .. }: &PreparedSide) -> String {
    let (games, theirs) = (counted(results.games, "game", "games"), side(!prepared.side));
    match results.games {
        0 => format!("No game of theirs as {theirs} is known, so this rests on the forecast for their rating."),
        _ if prepared.leans_on_forecast() => {
            format!("With only {games} of theirs as {theirs}, this leans on the forecast for their rating.")
        }
        _ => format!("From {games} of theirs as {theirs}, in which they score {}.", score(*results)),
    }
}

pub(crate) fn coverage(PreparedSide { lines, coverage, .. }: &PreparedSide) -> String {
    if lines.is_empty() {
        return "Too few positions were examined to suggest a line.".into();
    }
    format!("These lines meet {} of their first moves.", percent(*coverage))
}

pub(crate) fn opening(game: &Game) -> Option<&'static str> {
    OpeningName::along(game, game.moves()).map(|(opening, _)| opening.name)
}

pub(crate) fn moves(game: &Game) -> String {
    game.truncated(0).numbered(game.moves())
}

/// `They go along in 31% of games.`, and the stakes.
pub(crate) fn terms(line: &PreparedLine) -> String {
    format!("They go along in {} of games. {}", percent(line.reach), stakes(line))
}

/// `In pawns, it should win 0.80 and gives up 0.10.`
pub(crate) fn stakes(line @ PreparedLine { risk, gain, familiar_moves, .. }: &PreparedLine) -> String {
    let cost = if *risk == 0 { "nothing".into() } else { pawns(*risk) };
    let gamble = if line.is_gamble() { " This is a gamble." } else { "" };
    let habit = match familiar_moves {
        0 => String::new(),
        1 => " You already play its first move.".into(),
        _ => format!(" You already play its first {familiar_moves} moves."),
    };
    format!("In pawns, it should win {} and gives up {cost}.{gamble}{habit}", pawns(*gain))
}

/// `In 40% of those games they would then play 3... Nd4, which loses …`
pub(crate) fn mistake(game: &Game, Trap { probability, comparison, .. }: &Trap) -> String {
    let mv = game.numbered(&comparison.played.moves[..1]);
    format!(
        "In {} of those games they would then play {mv}. It {}.",
        percent(*probability),
        what_is_wrong(game, comparison)
    )
}

/// `Punish it with 4. Nxe5 Qg5 5. Bxf7+ (+1.20).`
pub(crate) fn punishment(game: &Game, Comparison { played, .. }: &Comparison) -> Option<String> {
    let (&mv, answer) = played.moves.split_first().filter(|(_, answer)| !answer.is_empty())?;
    let line = game.after(mv).numbered(&answer[..answer.len().min(PUNISHMENT_PLIES)]);
    Some(format!("Answer {line} ({} for you).", -played.score))
}

/// `Their likeliest move is 5... Nc6 (51%). Answer 6. d4 (+0.30 for you).`
pub(crate) fn usual_play(PreparedLine { game, usual, .. }: &PreparedLine) -> Option<String> {
    let (probability, line) = usual.as_ref()?;
    let answer = line
        .moves
        .get(1)
        .map(|&mv| format!(" Answer {} ({} for you).", game.after(line.moves[0]).numbered(&[mv]), -line.score));
    Some(format!(
        "Their likeliest move is {} ({}).{}",
        game.numbered(&line.moves[..1]),
        percent(*probability),
        answer.unwrap_or_default()
    ))
}

pub(crate) fn best_play(PreparedLine { game, best, mistake, .. }: &PreparedLine) -> String {
    let preface = if mistake.is_none() { "No likely move of theirs is a mistake here. " } else { "" };
    format!("{preface}If they find {}, it is {} for you.", game.numbered(&best.moves[..1]), -best.score)
}

/// `They have played 2... f6 in 12 of 30 games. It loses …`
pub(crate) fn weak_spot(WeakSpot { game, games, times, chance, mistake }: &WeakSpot) -> String {
    let (mv, why) = (game.numbered(&mistake.comparison.played.moves[..1]), what_is_wrong(game, &mistake.comparison));
    let record = match times {
        0 => format!("They have had this {games} times, and may well play {mv}"),
        _ => format!("In {times} of {games} games they played {mv}"),
    };
    format!("{record}. It {why}. The chance that they go wrong next time is {}.", percent(*chance))
}

pub(crate) fn poor_line(PlayedLine { branch, .. }: &PlayedLine, all: Results) -> String {
    format!("They score only {}.", beside_expected(branch.results, all))
}

pub(crate) fn danger(Danger { line, reach, strength, mistake }: &Danger, all: Results) -> String {
    let own = line.branch.results;
    let mut sentences = vec![format!(
        "You have played this {} times and score {}, and would get here in {} of games against them.",
        own.games,
        score(own),
        percent(*reach)
    )];
    sentences.extend(strength.map(|results| format!("They score {}.", beside_expected(results, all))));
    sentences.extend(mistake.iter().map(|found| {
        let [played, best] = [&found.played, &found.best].map(|own| line.before.san(own.moves[0]));
        format!("{played} {}. Better is {best}.", what_is_wrong(&line.before, found))
    }));
    sentences.join(" ")
}

pub(crate) const NO_WEAK_SPOT: &str =
    "No mistake of theirs is likely to come again, and in no line do they score worse than chance explains.";
pub(crate) const NO_DANGER: &str =
    "None of your usual moves against them is a mistake, or leads where they do better than chance explains.";

/// It gives no score, as that would be the opponent's.
pub(super) fn what_is_wrong(game: &Game, comparison: &Comparison) -> String {
    harm(game, comparison).unwrap_or_else(|| format!("gives away {} in pawns", pawns(comparison.gap())))
}

fn pawns(centipawns: i32) -> String {
    format!("{:.2}", f64::from(centipawns) / 100.0)
}

fn beside_expected(results: Results, all: Results) -> String {
    let expected = percent(results.expected_score(all));
    format!(
        "{} in {} games, where {expected} was to be expected: more than chance explains",
        score(results),
        results.games
    )
}

fn percent(share: f64) -> String {
    if share < 0.005 && share > 0.0 { "under 1%".into() } else { format!("{:.0}%", 100.0 * share) }
}

fn score(results: Results) -> String {
    results.score().map_or("?".into(), percent)
}

//! A plan of study in words.

mod kind;
pub(super) mod outline;

use std::fmt;

pub(crate) use self::kind::{name, remedy};
use self::outline::{Block, Section, Table};
use super::{
    advice::difficulty,
    fault::{fault, which},
    review::{counted, peers},
    side,
};
use crate::{
    chess::Game,
    games::{PlayerGame, PlayerRating, RatingOrigin},
    review::report::{
        Cost, Difference, Drill, Form, MistakeInGame, Period, RepertoireLine, Report, TimeTrouble, Trend,
    },
};

/// So many of the costliest kinds are shown with their examples, beside any weakness. A strength is not.
const MAIN_COSTS: usize = 3;

pub(crate) fn title(report: &Report) -> String {
    format!("A plan of study for {}", report.player)
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let differences = differences(self).into_iter().map(|(_, text)| Block::Example(text));
        let mut sections = vec![
            Section::new("Overall", [Block::Text(overall(self))]),
            Section::new(
                "How you differ from players of your rating",
                differences.chain([Block::Text(the_rest(self))]),
            ),
            Section::new("Where your points go", (self.overall.mistakes > 0).then(|| costs(self))),
        ];
        sections.extend(main_costs(self).map(lesson));
        let first_mistakes = self.repertoire.iter().filter_map(|line| {
            Some(Block::Example(format!("{}, as {}. {}", opening(line), side(line.side), first_mistake(line)?)))
        });
        let repeated = |alike: &Vec<MistakeInGame>| {
            Block::Example(format!("In {} games, last in {}", alike.len(), example(alike[alike.len() - 1])))
        };
        let has_trend = !self.trend.periods.is_empty();
        let trend = has_trend.then(|| [trend(&self.trend.periods), Block::Text(change(&self.trend).into())]);
        sections.extend([
            Section::new("Repertoire", [repertoire(&self.repertoire)]),
            Section::new("Where each opening first goes wrong", first_mistakes),
            Section::new("Mistakes that you repeat", self.repeated.iter().map(repeated)),
            Section::new(&trend_title(self), trend.into_iter().flatten()),
            Section::new("The clock", self.time.iter().map(time_trouble).map(Block::Text)),
            Section::new("Drills", drills(self.drills.len()).into_iter().map(Block::Text)),
        ]);
        f.write_str(&outline::text(title(self), sections))
    }
}

fn drills(count: usize) -> Vec<String> {
    let drills = counted(count, "chance that you missed has", "chances that you missed have");
    let offer = format!("{drills} one clear answer. Solve them with --html, or export them with --drills.");
    let study = "In a Lichess study, import them as \"Interactive lesson\", which turns each to your side.";
    if count == 0 { Vec::new() } else { vec![offer, study.into()] }
}

/// A sentence for each that is beyond chance, the worse first.
pub(crate) fn differences(report: &Report) -> Vec<(Difference, String)> {
    let sentences = |difference: Difference| {
        let kinds = report.kinds(difference).map(|cost| (format!("by {}", name(cost.kind)), cost.form));
        let phases = report.phases.iter().filter(move |(_, form)| report.difference(form) == Some(difference));
        let how = if difference == Difference::Worse { "more" } else { "less" };
        let phases = phases.map(|(phase, form)| (format!("in the {phase}"), *form));
        kinds.chain(phases).map(move |(what, Form { mistakes, expected_mistakes, .. })| {
            let own = counted(mistakes, "mistake", "mistakes");
            (
                difference,
                format!("You go wrong {how} often {what}: {own}, where they would make {expected_mistakes:.0}."),
            )
        })
    };
    [Difference::Worse, Difference::Better].into_iter().flat_map(sentences).collect()
}

/// What there is to say beside the differences.
pub(crate) fn the_rest(report: &Report) -> String {
    if report.has_too_few_games() {
        format!("There are too few games to tell a difference from luck: that takes {}.", Report::LEAST_GAMES)
    } else if differences(report).is_empty() {
        "In no kind of mistake, and in no phase of the game, do you differ from them by more than chance.".into()
    } else {
        "Any other difference may be chance.".into()
    }
}

pub(crate) fn main_costs<'r, 'a>(report: &'r Report<'a>) -> impl Iterator<Item = &'r Cost<'a>> {
    let worth_work = report.costs().filter(|cost| report.difference(&cost.form) != Some(Difference::Better));
    let is_main = |&(place, cost): &(usize, &Cost)| place < MAIN_COSTS || report.difference(&cost.form).is_some();
    worth_work.enumerate().filter(is_main).map(|(_, cost)| cost)
}

fn costs(report: &Report) -> Block {
    let row = |&Cost { kind, form, .. }: &Cost| {
        let (share, peers) = (percent(Some(form.cost / report.overall.cost)), format!("{:.1}", form.expected_cost));
        [name(kind), form.mistakes.to_string(), format!("{:.1}", form.cost), share, peers]
    };
    Block::Table(Table::of(["By", "Mistakes", "Points", "Share", "Others would lose"], report.costs().map(row)))
}

pub(crate) fn change(trend: &Trend) -> &'static str {
    match trend.change {
        Some(Difference::Better) => "Your mistakes have become rarer, by more than chance explains.",
        Some(Difference::Worse) => "Your mistakes have become commoner, by more than chance explains.",
        None => "There is no real trend: these ups and downs may be chance.",
    }
}

pub(crate) fn trend_title(report: &Report) -> String {
    let is_mixed = report.games.iter().any(|game| !game.is_in_main_pool);
    report.rating.rating.pool.filter(|_| is_mixed).map_or("Trend".into(), |pool| format!("Trend in {pool}"))
}

pub(crate) fn overall(report: &Report) -> String {
    let rating = match report.rating {
        PlayerRating { rating, origin: RatingOrigin::Tags } => format!("{rating} at the end"),
        other => rated(other),
    };
    let games = counted(report.games.len(), "game", "games");
    let played_at = report.played_at.filter(|_| report.rating.origin != RatingOrigin::Estimated);
    let played_at = played_at.map(|found| format!(" Your latest moves are those of a player rated {found}."));
    format!("In {games}, rated {rating}, you made {}{}", comparison(report.overall), played_at.unwrap_or_default())
}

/// `about 1200 (estimated from the moves)`
fn rated(PlayerRating { rating, origin }: PlayerRating) -> String {
    if origin == RatingOrigin::Estimated {
        format!("about {rating} (estimated from the moves)")
    } else {
        rating.to_string()
    }
}

fn comparison(Form { mistakes, cost, expected_mistakes, expected_cost, .. }: Form) -> String {
    format!(
        "{}, which cost {cost:.1} points. In the same positions, players of your rating would make {expected_mistakes:.0}, and lose {expected_cost:.1}.",
        counted(mistakes, "mistake", "mistakes")
    )
}

fn lesson(cost: &Cost) -> Section {
    let examples = cost.examples.iter().map(|&mistake| Block::Example(format!("In {}", example(mistake))));
    let title = format!("To work on: {}, most of all in the {}", name(cost.kind), cost.phase);
    Section::new(&title, [Block::Text(remedy(cost.kind).into())].into_iter().chain(examples))
}

/// `game 12 (White against Ann, 2024.03.01)`
pub(crate) fn source(mistake: MistakeInGame) -> String {
    format!("game {} ({})", mistake.game_number(), occasion(mistake))
}

/// `White against Ann, 2024.03.01`
pub(crate) fn occasion(mistake: MistakeInGame) -> String {
    let PlayerGame { tags, side: own, .. } = mistake.analysed.player_game;
    let opponent = tags.known(side(!*own)).map(|name| format!(" against {name}")).unwrap_or_default();
    let date = tags.known("Date").map(|date| format!(", {date}")).unwrap_or_default();
    format!("{}{opponent}{date}", side(*own))
}

/// `14. Nxe5 loses a knight after Qa5+ Bd2 Qxe5.`
pub(crate) fn verdict(mistake: MistakeInGame) -> String {
    let (game, played, comparison) = (mistake.game(), mistake.played(), mistake.comparison());
    let why = match &comparison.fault {
        Some(found) => fault(&game, played, found),
        None => format!("is much worse than {}", game.san(comparison.best.moves[0])),
    };
    format!("{} {why}.", game.numbered(&[played]))
}

fn example(mistake: MistakeInGame) -> String {
    format!("{}: {}", source(mistake), verdict(mistake))
}

pub(crate) fn task(drill: &Drill) -> String {
    let mover = side(drill.mistake.analysed.player_game.side);
    format!("{mover} to move. From {}. {}", source(drill.mistake), ease(drill))
}

pub(crate) fn ease(drill: &Drill) -> String {
    format!(
        "{} would find it. {}",
        peers(rated(drill.mistake.analysed.rating), drill.ease),
        difficulty(drill.difficulty)
    )
}

pub(crate) fn answer(drill: &Drill) -> String {
    let game = drill.mistake.game();
    let played = game.san(drill.mistake.played());
    format!("The answer is {}{}. You played {played}.", game.san(drill.solution.moves[0]), which(&drill.reasons()))
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share))
}

pub(crate) fn opening(line: &RepertoireLine) -> &'static str {
    line.name.unwrap_or("Other openings")
}

/// `In 3 games, 7... Nxe5 loses a knight after Qa4+.`
pub(crate) fn first_mistake(line: &RepertoireLine) -> Option<String> {
    let (example, times) = line.first_mistake.as_ref()?;
    let when = if *times > 1 {
        format!("In {times} games")
    } else {
        format!("At the earliest, in game {}", example.game_number())
    };
    Some(format!("{when}, {}", verdict(*example)))
}

fn repertoire(lines: &[RepertoireLine]) -> Block {
    let row = |line: &RepertoireLine| {
        let by_move = line.usual_move.map_or("-".into(), |number| format!("move {number}"));
        let moves = Game::new().numbered(&line.moves);
        [side(line.side).into(), opening(line).into(), line.games.to_string(), percent(line.score), by_move, moves]
    };
    Block::Table(Table::of(
        ["As", "Opening", "Games", "Score", "Half go wrong by", "Usual moves"],
        lines.iter().map(row),
    ))
}

/// In a hundred moves.
fn rate(mistakes: f64, form: Form) -> String {
    format!("{:.1}", 100.0 * mistakes / form.moves.max(1) as f64)
}

fn trend(periods: &[Period]) -> Block {
    let row = |period @ &Period { ref games, form }: &Period| {
        [
            games.len().to_string(),
            games[0].player_game.tags.known("Date").unwrap_or("-").into(),
            period.rating().to_string(),
            percent(period.score()),
            rate(form.mistakes as f64, form),
            rate(form.expected_mistakes, form),
        ]
    };
    Block::Table(Table::of(
        ["Games", "From", "Rating", "Score", "Mistakes in 100 moves", "Expected"],
        periods.iter().map(row),
    ))
}

pub(crate) fn time_trouble(time: &TimeTrouble) -> String {
    let [short, otherwise] = [time.short_of_time, time.otherwise].map(|form| rate(form.mistakes as f64, form));
    let games = counted(time.games, "game", "games");
    let at_least = if time.unexplained_losses > 0 { "at least " } else { "" };
    let sentences = [
        (time.games > 0)
            .then(|| format!("You ran short of time in {} of {games} with clock times.", time.games_short_of_time)),
        Some(time.short_of_time.moves).filter(|&moves| moves > 0).map(|moves| {
            format!("In those {moves} moves you made {short} mistakes in a hundred, and otherwise {otherwise}.")
        }),
        time.lost_on_time.map(|lost| format!("You lost {at_least}{lost} on time.")),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

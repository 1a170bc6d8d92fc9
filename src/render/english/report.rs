//! A plan of study in words.

use std::fmt::{self, Write};

use super::{
    fault::{fault, which},
    review::{counted, peers},
    side,
};
use crate::{
    chess::Game,
    games::{PlayerGame, PlayerRating, RatingOrigin},
    review::report::{
        Drill, Form, MistakeInGame, MistakeKind, Period, RepertoireLine, Report, Theme, TimeTrouble, Weakness,
    },
};

struct Section {
    title: String,
    blocks: Vec<Block>,
}

enum Block {
    Text(String),
    Table(Table),
    Example(String),
}

/// The first row has the headings.
struct Table(Vec<Vec<String>>);

pub(crate) fn title(report: &Report) -> String {
    format!("A plan of study for {}", report.player)
}

fn outline(report: &Report) -> Vec<Section> {
    let section = |title: &str, blocks| Section { title: title.into(), blocks };
    let mut sections = vec![section("Overall", vec![Block::Text(overall(report))])];
    sections.extend((1..).zip(report.weaknesses.iter().flatten()).map(weakness));
    sections.extend(lack_of_weaknesses(report).map(|text| section("Weaknesses", vec![Block::Text(text)])));
    sections
        .extend((!report.repertoire.is_empty()).then(|| section("Repertoire", vec![repertoire(&report.repertoire)])));
    let repeated = |alike: &Vec<MistakeInGame>| {
        let latest = alike[alike.len() - 1];
        Block::Example(format!("In {} games, last in {}", alike.len(), example(latest)))
    };
    sections.push(section("Mistakes that you repeat", report.repeated.iter().map(repeated).collect()));
    sections.extend((!report.trend.is_empty()).then(|| section(&trend_title(report), vec![trend(&report.trend)])));
    sections.extend(report.time.iter().map(|time| section("The clock", vec![Block::Text(time_trouble(time))])));
    sections.retain(|section| !section.blocks.is_empty());
    sections
}

/// For a terminal, which the games' own text must not steer.
impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![title(self)];
        for Section { title, blocks } in outline(self) {
            lines.extend([String::new(), title]);
            for block in blocks {
                match block {
                    Block::Text(text) => lines.push(format!("  {text}")),
                    Block::Example(text) => lines.push(format!("  - {text}")),
                    Block::Table(table) => lines.extend(table.lines()),
                }
            }
        }
        let drills = counted(self.drills.len(), "chance that you missed has", "chances that you missed have");
        if !self.drills.is_empty() {
            let offer = format!("  {drills} one clear answer. Solve them with --html, or export them with --drills.");
            let study = "  In a Lichess study, import them as \"Interactive lesson\", which turns each to your side.";
            lines.extend([String::new(), "Drills".into(), offer, study.into()]);
        }
        f.write_str(&lines.iter().map(|line| line.replace(char::is_control, "\u{fffd}")).collect::<Vec<_>>().join("\n"))
    }
}

impl Table {
    fn lines(&self) -> impl Iterator<Item = String> {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        self.0.iter().map(move |row| {
            let cells = row.iter().enumerate().fold(String::new(), |mut line, (column, cell)| {
                let _ = write!(line, "  {cell:0$}", width(column));
                line
            });
            cells.trim_end().into()
        })
    }

    fn of<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Self {
        Self([headings.map(String::from)].into_iter().chain(rows).map(Vec::from).collect())
    }
}

pub(crate) fn lack_of_weaknesses(report: &Report) -> Option<String> {
    match &report.weaknesses {
        Some(weaknesses) => weaknesses.is_empty().then(|| "No kind of mistake stands out.".into()),
        None => Some(format!(
            "There are too few games to tell a weakness from bad luck: that takes {}.",
            Report::LEAST_GAMES
        )),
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

fn weakness((number, weakness): (u32, &Weakness)) -> Section {
    let texts = [format!("You made {}", comparison(weakness.form)), remedy(weakness.kind).into()].map(Block::Text);
    let examples = weakness.examples.iter().map(|&mistake| Block::Example(format!("In {}", example(mistake))));
    Section {
        title: format!("Weakness {number}: {}", name(weakness)),
        blocks: texts.into_iter().chain(examples).collect(),
    }
}

/// `allowing forks in the middlegame`
pub(crate) fn name(Weakness { kind, phase, .. }: &Weakness) -> String {
    let verb = if kind.is_missed { "missing" } else { "allowing" };
    let what = match kind.theme {
        Theme::HangingPiece if kind.is_missed => "missing free material".into(),
        Theme::HangingPiece => "leaving material hanging".into(),
        Theme::Position => "quiet moves".into(),
        Theme::Fork => format!("{verb} forks"),
        Theme::Pin => format!("{verb} pins and skewers"),
        Theme::DiscoveredAttack => format!("{verb} discovered attacks"),
        Theme::TrappedPiece => format!("{verb} the trapping of pieces"),
        Theme::Mate => format!("{verb} mates"),
        Theme::Promotion => format!("{verb} promotions"),
        Theme::Combination => format!("{verb} longer wins of material"),
        Theme::Draw => format!("{verb} draws"),
    };
    format!("{what} in the {phase}")
}

pub(crate) fn remedy(MistakeKind { theme, is_missed }: MistakeKind) -> &'static str {
    match (theme, is_missed) {
        (Theme::HangingPiece, false) => {
            "Before you let go of a piece, look at every capture that your opponent will have."
        }
        (Theme::HangingPiece, true) => "After each of your opponent's moves, ask what it has left undefended.",
        (Theme::Fork, false) => "Keep track of your undefended pieces, and of the checks that could hit one as well.",
        (Theme::Fork, true) => {
            "Look for two loose or valuable pieces, and for a square that attacks both. Solve fork puzzles."
        }
        (Theme::Pin, _) => {
            "Notice any two pieces on one line, above all with a king or a queen. Solve pin and skewer puzzles."
        }
        (Theme::DiscoveredAttack, _) => {
            "Follow the lines of bishops, rooks and queens through the pieces that stand in their way."
        }
        (Theme::TrappedPiece, _) => "Count the safe squares of any piece that is far from home or on the edge.",
        (Theme::Mate, _) => "Look at every check, for both sides, and learn the common mating patterns.",
        (Theme::Promotion, _) => {
            "Count the moves that each passed pawn needs, and study the basic pawn and rook endings."
        }
        (Theme::Combination, _) => "Follow each run of captures, checks and threats to its end before you choose.",
        (Theme::Draw, _) => "When one side is far ahead, look for stalemate, repetition and perpetual check.",
        (Theme::Position, _) => {
            "Ask what each move weakens and which piece stands worst. Play through annotated master games."
        }
    }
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
    let why = match comparison.fault(&game) {
        Some(found) => fault(&game, played, &found),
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
    format!("{} would find it.", peers(rated(drill.mistake.analysed.rating), drill.ease))
}

pub(crate) fn answer(drill: &Drill) -> String {
    let game = drill.mistake.game();
    let played = game.san(drill.mistake.played());
    format!("The answer is {}{}. You played {played}.", game.san(drill.solution.moves[0]), which(&drill.reasons()))
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share))
}

fn repertoire(lines: &[RepertoireLine]) -> Block {
    let row = |line: &RepertoireLine| {
        let moves = Game::new().numbered(&line.moves);
        [side(line.side).into(), line.name.into(), line.games.to_string(), percent(line.score), moves]
    };
    Block::Table(Table::of(["As", "Opening", "Games", "Score", "Usual moves"], lines.iter().map(row)))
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

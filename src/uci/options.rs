//! Every option, declared once with its range and its effect.

use std::{fmt, time::Duration};

use clap::ValueEnum;

use super::{
    command::{Go, whole_number},
    output::remark,
};
use crate::{
    chess::{Game, MAX_MOVES, Slot},
    engine::{Engine, HintMode},
    forecast::Forecaster,
    hint::{Conditions, HintModel},
    player::{PLAYABLE_RATINGS, PracticalPlay, Style},
    practical::OpponentModel,
    rating::Rating,
    render::english,
};

/// What the options set.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is an option")]
pub(super) struct Setup {
    pub(super) engine: Engine,
    pub(super) style: Style,
    /// `UCI_Elo`, once it has been set. It counts only under `UCI_LimitStrength`.
    rating: Option<u64>,
    limits_strength: bool,
    matches_opponent: bool,
    /// From `UCI_Opponent`.
    opponents_rating: Option<u16>,
    faces_computer: bool,
    is_practical: bool,
    /// `OpponentElo` and `OpponentModel`.
    opponent_elo: Option<u16>,
    opponent_model: Option<HintModel>,
    has_human_pace: bool,
    /// How many plies the game had when its clocks were first seen, and the longer of those.
    first_clock: Option<(usize, Duration)>,
    pub(super) lines: usize,
    pub(super) is_chess960: bool,
    pub(super) is_analysing: bool,
    pub(super) shows_wdl: bool,
    /// Set if the forecast is to be shown.
    pub(super) forecaster: Option<Forecaster>,
}

impl Setup {
    pub(super) fn new_game(&mut self) {
        self.engine.new_game();
        self.first_clock = None;
        self.rate(|_| {});
    }

    /// A rating's own clock counts only with `HumanPace`, as the engine otherwise makes no use of its time.
    pub(super) fn conditions(&mut self, game: &Game, go: &Go) -> Conditions {
        let ratings = self.style.elo.or_else(|| self.engine.hint_model().profile()?.rating).zip(self.opponents_rating);
        let conditions = Conditions::default();
        let conditions = ratings.map_or(conditions, |(own, opponents)| conditions.with_ratings(own, opponents.into()));
        let is_practical = self.style.practical.is_some() && self.style.person(&self.engine).is_none();
        let Some(clock) = go.limits.clock.filter(|_| self.has_human_pace || is_practical) else { return conditions };
        // UCI does not give the time control, and not every GUI says when a game is new.
        let plies = game.moves().len();
        self.first_clock.take_if(|&mut (first, _)| plies <= first + 1);
        let (_, base) =
            *self.first_clock.get_or_insert((plies, clock.remaining.max(go.opponents_time.unwrap_or_default())));
        conditions.with_time_control(base, clock.increment).with_clocks(clock.remaining, go.opponents_time)
    }

    /// Changes what decides the rating and the opponent, and then those.
    fn rate(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        let matched = self.opponents_rating.filter(|_| self.matches_opponent);
        let matched = matched.map(|points| points.clamp(*PLAYABLE_RATINGS.start(), *PLAYABLE_RATINGS.end()));
        let own = self.limits_strength.then(|| self.rating.unwrap_or(DEFAULT_RATING) as u16);
        self.style.elo = matched.or(own).map(Rating::from);
        let opponent = self.opponent().filter(|_| self.is_practical && !self.faces_computer);
        self.style.practical = opponent.map(|opponent| PracticalPlay::new(&self.style.forecaster.nets, opponent));
    }

    /// A profile has a rating of its own, which only `OpponentElo` replaces.
    fn opponent(&self) -> Option<OpponentModel> {
        match &self.opponent_model {
            Some(model) => Some(OpponentModel::new(model.clone(), self.opponent_elo.map(Rating::from))),
            None => self.opponent_elo.or(self.opponents_rating).map(|points| OpponentModel::rated(points.into())),
        }
    }
}

type Applied = Result<(), Box<dyn std::error::Error>>;

enum Kind {
    /// The default, the least and the most.
    Spin([u64; 3], fn(&mut Setup, u64) -> Applied),
    /// Off by default.
    Check(fn(&mut Setup, bool)),
    Button(fn(&mut Setup)),
    /// The default, which a blank value restores.
    Text(&'static str, fn(&mut Setup, &str) -> Applied),
    Mode,
    /// A spin whose default, -1, stands for none, as some GUIs send every default.
    Margin,
}

pub(super) struct UciOption(&'static str, Kind);

const EMPTY: &str = "<empty>";
const DEFAULT_RATING: u64 = 1600;

#[expect(clippy::unit_arg, reason = "it keeps each option to one line")]
pub(super) const OPTIONS: [UciOption; 29] = [
    UciOption(
        "Hash",
        Kind::Spin([Engine::DEFAULT_HASH_MEGABYTES as u64, 1, 1 << 20], |setup, size| {
            Ok(setup.engine.set_hash(size as usize)?)
        }),
    ),
    UciOption("Clear Hash", Kind::Button(|setup| setup.engine.new_game())),
    UciOption(
        "Threads",
        Kind::Spin([1, 1, Engine::MAX_THREADS as u64], |setup, count| Ok(setup.engine.set_threads(count as usize)?)),
    ),
    UciOption(
        "Move Overhead",
        Kind::Spin([Engine::DEFAULT_OVERHEAD_MILLIS, 0, 10_000], |setup, millis| {
            Ok(setup.engine.set_move_overhead(Duration::from_millis(millis)))
        }),
    ),
    // It only tells the GUI that it may send `go ponder`.
    UciOption("Ponder", Kind::Check(|_, _| {})),
    UciOption("MultiPV", Kind::Spin([1, 1, MAX_MOVES as u64], |setup, lines| Ok(setup.lines = lines as usize))),
    UciOption("UCI_Chess960", Kind::Check(|setup, is_on| setup.is_chess960 = is_on)),
    UciOption("UCI_AnalyseMode", Kind::Check(|setup, is_on| setup.is_analysing = is_on)),
    UciOption("UCI_ShowWDL", Kind::Check(|setup, is_on| setup.shows_wdl = is_on)),
    UciOption("SyzygyPath", Kind::Text("", load_tablebases)),
    UciOption(
        "SyzygyProbeLimit",
        Kind::Spin([7, 0, 7], |setup, pieces| Ok(setup.engine.searcher.probe_limit = pieces as usize)),
    ),
    UciOption("HintMode", Kind::Mode),
    UciOption("HintMargin", Kind::Margin),
    UciOption(
        "HintPieces",
        Kind::Spin([1, 1, Slot::COUNT as u64], |setup, pieces| Ok(setup.engine.set_hint_pieces(pieces as usize))),
    ),
    UciOption("HintModel", Kind::Text("board", |setup, path| Ok(setup.engine.set_hint_model(HintModel::load(path)?)))),
    UciOption("EvalFile", Kind::Text("builtin", |setup, path| Ok(setup.engine.load_eval(path)?))),
    UciOption("ShowForecast", Kind::Check(|setup, is_on| setup.forecaster = is_on.then(Forecaster::new))),
    UciOption("Plan", Kind::Text("", set_plan)),
    UciOption("UCI_LimitStrength", Kind::Check(|setup, is_on| setup.rate(|setup| setup.limits_strength = is_on))),
    UciOption(
        "UCI_Elo",
        Kind::Spin(
            [DEFAULT_RATING, *PLAYABLE_RATINGS.start() as u64, *PLAYABLE_RATINGS.end() as u64],
            |setup, rating| Ok(setup.rate(|setup| setup.rating = Some(rating))),
        ),
    ),
    UciOption("UCI_Opponent", Kind::Text("", set_opponent)),
    UciOption("MatchOpponent", Kind::Check(|setup, is_on| setup.rate(|setup| setup.matches_opponent = is_on))),
    UciOption("HumanPace", Kind::Check(|setup, is_on| setup.has_human_pace = is_on)),
    UciOption("Practical", Kind::Check(|setup, is_on| setup.rate(|setup| setup.is_practical = is_on))),
    UciOption(
        "OpponentElo",
        Kind::Spin([0, 0, *Rating::RANGE.end() as u64], |setup, points| {
            Ok(setup.rate(|setup| setup.opponent_elo = (points > 0).then_some(points as u16)))
        }),
    ),
    UciOption("OpponentModel", Kind::Text("", set_opponent_model)),
    UciOption("FullStrength", Kind::Check(|setup, is_on| setup.style.has_full_strength = is_on)),
    UciOption("Variety", Kind::Spin([0, 0, 40], |setup, moves| Ok(setup.style.variety = moves as u32))),
    UciOption("Seed", Kind::Spin([0, 0, i32::MAX as u64], |setup, seed| Ok(setup.style.seed(seed)))),
];

fn set_plan(setup: &mut Setup, text: &str) -> Applied {
    setup.style.plan = (!text.is_empty() && !text.eq_ignore_ascii_case("none")).then(|| text.parse()).transpose()?;
    Ok(())
}

/// From a title, a rating, `human` or `computer`, and a name. Either of the first two may be `none`.
#[expect(clippy::unnecessary_wraps, reason = "it is an option's effect")]
fn set_opponent(setup: &mut Setup, text: &str) -> Applied {
    let words: Vec<_> = text.split_whitespace().take(3).map(str::to_lowercase).collect();
    let kind = words.iter().position(|word| ["human", "computer"].contains(&word.as_str()));
    let rating = words[..kind.unwrap_or(words.len()).min(2)].iter().find_map(|word| word.parse().ok());
    if kind == Some(2) && rating.is_none() && words[1] != "none" {
        remark(format_args!("UCI_Opponent: {:?} is no rating, so the opponent counts as unrated", words[1]));
    }
    setup.rate(|setup| {
        setup.opponents_rating = rating.filter(|&points| points > 0);
        setup.faces_computer = kind.is_some_and(|kind| words[kind] == "computer");
    });
    Ok(())
}

fn set_opponent_model(setup: &mut Setup, path: &str) -> Applied {
    let model = (!path.is_empty()).then(|| HintModel::load(path)).transpose()?;
    setup.rate(|setup| setup.opponent_model = model);
    Ok(())
}

fn load_tablebases(setup: &mut Setup, folders: &str) -> Applied {
    let faults = setup.engine.load_tablebases(folders)?;
    if let Some(first) = faults.first() {
        remark(format_args!("SyzygyPath: {} left out, the first being {first}", faults.len()));
    }
    Ok(())
}

pub(super) fn set(setup: &mut Setup, name: &str, value: &str) -> Result<(), String> {
    #[cfg(feature = "tune")]
    if let Some(outcome) = super::tuning::set(name, value) {
        return outcome.map_err(|cause| format!("{name} is unchanged: {cause}"));
    }
    let option = OPTIONS.iter().find(|option| option.0.eq_ignore_ascii_case(name));
    let UciOption(name, kind) = option.ok_or_else(|| format!("there is no option {name:?}"))?;
    let ignores_rating = |setup: &Setup| setup.style.elo.is_some() && !setup.engine.hint_model().knows_ratings();
    let had_warned = ignores_rating(setup);
    kind.apply(setup, value).map_err(|cause| format!("{name} is unchanged: {cause}"))?;
    if ignores_rating(setup) && !had_warned {
        remark(english::KNOWS_NO_RATINGS);
    }
    Ok(())
}

impl Kind {
    fn apply(&self, setup: &mut Setup, value: &str) -> Applied {
        let refuse = |expected: &str| format!("{value:?} is not {expected}");
        match *self {
            Self::Spin([_, min, max], apply) => apply(setup, whole_number(value, &(min..=max))?)?,
            Self::Check(apply) => apply(setup, value.to_lowercase().parse().map_err(|_| refuse("true or false"))?),
            Self::Button(press) => press(setup),
            Self::Text(default, apply) => {
                apply(setup, if value.is_empty() || value == EMPTY { default } else { value })?
            }
            Self::Margin => match u16::try_from(whole_number(value, &(-1..=i32::from(Engine::MAX_MARGIN)))?) {
                Ok(centipawns) => setup.engine.set_hint_margin(centipawns),
                Err(_) => setup.engine.clear_hint_margin(),
            },
            Self::Mode => setup
                .engine
                .set_hint_mode(HintMode::from_str(value, true).map_err(|_| refuse("guarded, strict or off"))?),
        }
        Ok(())
    }
}

impl fmt::Display for UciOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.0)?;
        match self.1 {
            Kind::Spin([default, min, max], _) => write!(f, "spin default {default} min {min} max {max}"),
            Kind::Check(_) => write!(f, "check default false"),
            Kind::Button(_) => write!(f, "button"),
            Kind::Text(default, _) => write!(f, "string default {}", if default.is_empty() { EMPTY } else { default }),
            Kind::Margin => write!(f, "spin default -1 min -1 max {}", Engine::MAX_MARGIN),
            Kind::Mode => {
                write!(f, "combo default {}", HintMode::default())?;
                HintMode::value_variants().iter().try_for_each(|mode| write!(f, " var {mode}"))
            }
        }
    }
}

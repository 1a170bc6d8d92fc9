//! How the likeliest moves shift with the rating, as SVG.

use askama::Template;

use super::english;
use crate::forecast::ByRating;

/// Okabe and Ito's colours, which the colour-blind can tell apart. Each curve is also named where it ends.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
/// The edges of the area for the curves.
const LEFT: usize = 56;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 340.0;
const STEP_WIDTH: usize = 54;
const LABEL_HEIGHT: f64 = 16.0;

#[derive(Template)]
#[template(path = "by_rating.svg", escape = "html")]
pub(crate) struct ByRatingPlot {
    fen: String,
    side: &'static str,
    right: usize,
    /// Each label with its place on the axis.
    ratings: Vec<(String, usize)>,
    percents: Vec<(u32, f64)>,
    curves: Vec<Curve>,
}

struct Curve {
    name: String,
    colour: &'static str,
    points: Vec<(usize, f64)>,
    label_y: f64,
}

impl ByRatingPlot {
    pub(crate) fn new(by_rating @ ByRating { game, .. }: &ByRating) -> Self {
        let peak = by_rating
            .forecasts
            .iter()
            .filter_map(|(_, forecast)| forecast.moves().next())
            .fold(0.0, |peak, (_, share)| share.max(peak));
        let ceiling = 10 * ((10.0 * peak).ceil() as u32).max(1);
        let y = |percent: f64| (BOTTOM - (BOTTOM - TOP) * percent / f64::from(ceiling)).round();
        let forecasts = || by_rating.forecasts.iter().zip((LEFT..).step_by(STEP_WIDTH));
        let curve = |(mv, colour)| {
            let points: Vec<_> =
                forecasts().map(|((_, forecast), x)| (x, y(100.0 * forecast.probability_of(mv)))).collect();
            Curve {
                name: english::ratings::marked(by_rating, mv),
                colour,
                label_y: points.last().map_or(BOTTOM, |&(_, y)| y),
                points,
            }
        };
        let mut curves: Vec<Curve> = by_rating.main_moves(COLOURS.len()).into_iter().zip(COLOURS).map(curve).collect();
        // From the bottom up, each name keeps clear of the one below.
        curves.sort_by(|one, other| other.label_y.total_cmp(&one.label_y));
        for index in 1..curves.len() {
            curves[index].label_y = curves[index].label_y.min(curves[index - 1].label_y - LABEL_HEIGHT);
        }
        Self {
            fen: game.fen(),
            side: english::side(game.turn()),
            right: forecasts().last().map_or(LEFT, |(_, x)| x),
            ratings: forecasts().map(|((rating, _), x)| (english::ratings::label(*rating), x)).collect(),
            percents: (0..=ceiling).step_by(10).map(|percent| (percent, y(percent.into()))).collect(),
            curves,
        }
    }
}

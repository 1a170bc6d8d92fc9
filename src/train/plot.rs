//! Learning curves as SVG.

use plotters::{coord::Shift, prelude::*};

use super::Milestone;

const BLUE: RGBColor = RGBColor(0, 114, 178);
const ORANGE: RGBColor = RGBColor(213, 94, 0);

type Curve = (&'static str, RGBColor, Vec<(f64, f64)>);

/// Loss on the left and, for a hint net with held-out games, accuracy on the right.
pub(crate) fn learning_curves(milestones: &[Milestone]) -> Result<String, String> {
    let curve = |name, colour, value: fn(&Milestone) -> Option<f64>| -> Curve {
        (name, colour, milestones.iter().filter_map(|milestone| Some((milestone.epoch, value(milestone)?))).collect())
    };
    let loss = [
        curve("training", BLUE, |point| point.training_loss),
        curve("held out", ORANGE, |point| Some(point.held_out?.loss)),
    ];
    let accuracy = [
        curve("pieces", BLUE, |point| Some(100.0 * point.held_out?.accuracy?.0)),
        curve("moves", ORANGE, |point| Some(100.0 * point.held_out?.accuracy?.1)),
    ];
    let panels = if accuracy[0].2.is_empty() {
        vec![("Loss", loss)]
    } else {
        vec![("Loss", loss), ("Held-out accuracy (%)", accuracy)]
    };
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, (500 * panels.len() as u32, 380)).into_drawing_area();
        canvas.fill(&WHITE).map_err(|error| error.to_string())?;
        for (area, (title, curves)) in canvas.split_evenly((1, panels.len())).iter().zip(panels) {
            draw_panel(area, title, curves).map_err(|error| error.to_string())?;
        }
        canvas.present().map_err(|error| error.to_string())?;
    }
    Ok(svg)
}

fn draw_panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    curves: [Curve; 2],
) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    let points = || curves.iter().flat_map(|(_, _, points)| points);
    let last_epoch = points().map(|point| point.0).fold(1e-3, f64::max);
    let Some((low, high)) = points().map(|point| (point.1, point.1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return Ok(());
    };
    let margin = ((high - low) / 10.0).max(1e-6);
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 18))
        .margin(14)
        .x_label_area_size(36)
        .y_label_area_size(56)
        .build_cartesian_2d(0.0..last_epoch, low - margin..high + 2.0 * margin)?;
    chart.configure_mesh().max_light_lines(0).x_desc("epoch").draw()?;
    for (name, colour, points) in curves.into_iter().filter(|(_, _, points)| !points.is_empty()) {
        let stroke = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(points, stroke))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], stroke));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::MiddleRight).background_style(WHITE).draw()
}

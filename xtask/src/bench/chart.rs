//! The counting table as a chart.

use std::path::Path;

use anyhow::{Context, Result};
use plotters::prelude::*;

use super::report::{Report, time};

/// Okabe and Ito's palette, which readers with colour blindness can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(120, 120, 120),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
];

pub(super) fn draw(report: &Report, path: &Path) -> Result<()> {
    let mut series: Vec<(&str, Vec<(i32, f64)>)> = Vec::new();
    for line in &report.lines {
        let point = (line.case.trim_start_matches("n = ").parse()?, line.median().max(1e-9));
        match series.iter_mut().find(|(name, _)| *name == line.entry) {
            Some((_, points)) => points.push(point),
            None => series.push((&line.entry, vec![point])),
        }
    }
    let points = || series.iter().flat_map(|(_, points)| points.iter().copied());
    let (sizes, times) =
        (|| points().map(|(size, _)| size), || points().map(|(_, seconds)| seconds));
    let (smallest, largest) = sizes().min().zip(sizes().max()).context("nothing was timed")?;
    let seconds = times().fold(f64::INFINITY, f64::min) / 2.0..times().fold(0.0, f64::max) * 2.0;

    let area = SVGBackend::new(path, (760, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(&report.title, ("sans-serif", 20))
        .margin(16)
        .x_label_area_size(42)
        .y_label_area_size(64)
        .build_cartesian_2d(smallest..largest.max(smallest + 1), seconds.log_scale())?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .x_desc("board size n")
        .y_label_formatter(&|&seconds| time(seconds).replace(".00", "").replace(".0", ""))
        .draw()?;
    for ((name, points), &colour) in series.iter().zip(COLOURS.iter().cycle()) {
        let style = colour.filled().stroke_width(2);
        chart
            .draw_series(LineSeries::new(points.iter().copied(), style).point_size(3))?
            .label(*name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .background_style(WHITE)
        .label_font(("sans-serif", 15))
        .draw()?;
    area.present().with_context(|| format!("cannot write {}", path.display()))
}

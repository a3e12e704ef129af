//! The learning curve, as a table and as a picture.

use anyhow::Result;
use gomoku_elo::elo_of;
use plotters::coord::Shift;
use plotters::prelude::*;
use serde::{Deserialize, Serialize};

/// One generation's results: a row of `curve.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    /// From 1; generation 0 is the start.
    pub generation: u32,
    /// Training games played so far.
    pub games: u64,
    /// The champion's share of the points against the start, a draw counting half.
    pub win_rate: f64,
    /// That share as an Elo difference. A clean sweep counts as if one game had been drawn.
    pub elo: f64,
    /// The challenger's share of the points against the champion before it.
    pub score_against_previous: f64,
    /// Whether the challenger became the champion.
    pub accepted: bool,
}

impl Generation {
    pub(crate) const START: Self = Self {
        generation: 0,
        games: 0,
        win_rate: 0.5,
        elo: 0.0,
        score_against_previous: 0.5,
        accepted: true,
    };

    /// Records that the champion took `score` of the points from `games` games against the start.
    pub(crate) fn set_win_rate(&mut self, score: f64, games: u64) {
        let one_draw = 0.5 / games as f64;
        (self.win_rate, self.elo) = (score, elo_of(score.clamp(one_draw, 1.0 - one_draw)).round());
    }
}

pub(crate) fn csv(curve: &[Generation]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let tidy = |share: f64| (share * 1e4).round() / 1e4;
    for &row in curve {
        let (win_rate, score_against_previous) =
            (tidy(row.win_rate), tidy(row.score_against_previous));
        writer.serialize(Generation { win_rate, score_against_previous, ..row })?;
    }
    Ok(writer.into_inner()?)
}

pub(crate) fn svg(curve: &[Generation]) -> Result<String> {
    let mut text = String::new();
    {
        let page = SVGBackend::with_string(&mut text, (720, 780)).into_drawing_area();
        page.fill(&WHITE)?;
        let panels = page.split_evenly((3, 1));
        let elos = curve.iter().map(|row| row.elo);
        let (low, high) = (elos.clone().fold(0.0, f64::min), elos.fold(100.0, f64::max));
        let win_rate = |row: &Generation| 100.0 * row.win_rate;
        let previous = |row: &Generation| 100.0 * row.score_against_previous;
        panel(&panels[0], "Win rate against the start (%)", 0.0..102.0, curve, win_rate)?;
        panel(&panels[1], "Elo against the start", low..1.1 * high, curve, |row| row.elo)?;
        let title = "Score against the generation before (%; hollow: not kept)";
        panel(&panels[2], title, 0.0..102.0, curve, previous)?;
        page.present()?;
    }
    Ok(text)
}

fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    range: std::ops::Range<f64>,
    curve: &[Generation],
    height: impl Fn(&Generation) -> f64,
) -> Result<()> {
    let ink = RGBColor(0x1b, 0x7a, 0x4a);
    let games = curve.last().map_or(0, |row| row.games).max(1);
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(12)
        .margin_right(30)
        .x_label_area_size(40)
        .y_label_area_size(48)
        .build_cartesian_2d(0.0..games as f64, range)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .y_labels(6)
        .x_label_formatter(&|x| format!("{x:.0}"))
        .y_label_formatter(&|y| format!("{y:.0}"))
        .label_style(("sans-serif", 15))
        .x_desc("games played")
        .draw()?;
    let at = |row: &Generation| (row.games as f64, height(row));
    chart.draw_series(LineSeries::new(curve.iter().map(at), ink.stroke_width(2)))?;
    let dot = |row| Circle::new(at(row), 4, if row.accepted { ink.filled() } else { ink.into() });
    chart.draw_series(curve.iter().map(dot))?;
    Ok(())
}

//! A measured table, as text and as JSON.

use std::fmt;

use serde_json::{Value, json};

pub(super) struct Report {
    pub(super) title: String,
    pub(super) lines: Vec<Line>,
}

/// The runs of one entry on one case.
#[derive(Default)]
pub(super) struct Line {
    pub(super) case: String,
    pub(super) entry: String,
    pub(super) seconds: Vec<f64>,
    pub(super) peak_bytes: u64,
    /// How many times as fast this entry is as the first one of its case.
    pub(super) speedup: f64,
}

impl Line {
    pub(super) fn new(case: &str, entry: &str) -> Self {
        Self { case: case.to_owned(), entry: entry.to_owned(), ..Self::default() }
    }

    pub(super) fn median(&self) -> f64 {
        let mut sorted = self.seconds.clone();
        sorted.sort_by(f64::total_cmp);
        f64::midpoint(sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2])
    }

    /// The slowest run minus the fastest, as a share of the median. `None` if there was only one
    /// run.
    fn spread(&self) -> Option<f64> {
        let times = || self.seconds.iter().copied();
        let range = times().reduce(f64::max)? - times().reduce(f64::min)?;
        (self.seconds.len() > 1).then(|| range / self.median())
    }
}

impl Report {
    pub(super) fn json(&self) -> Value {
        let line = |line: &Line| {
            json!({
                "case": line.case,
                "entry": line.entry,
                "median_seconds": line.median(),
                "spread": line.spread(),
                "speedup": line.speedup,
                "peak_bytes": line.peak_bytes,
                "seconds": line.seconds,
            })
        };
        json!({ "title": self.title, "lines": self.lines.iter().map(line).collect::<Vec<_>>() })
    }
}

pub(super) fn time(seconds: f64) -> String {
    let (amount, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{} {unit}", three_digits(amount))
}

fn three_digits(amount: f64) -> String {
    let decimals = usize::from(amount < 100.0) + usize::from(amount < 10.0);
    format!("{amount:.decimals$}")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![
            ["case", "entry", "median", "spread", "runs", "speed-up", "memory"].map(String::from),
        ];
        let mut last_case = "";
        for line in &self.lines {
            let starts_case = std::mem::replace(&mut last_case, &line.case) != line.case;
            rows.push([
                if starts_case { line.case.clone() } else { String::new() },
                line.entry.clone(),
                time(line.median()),
                line.spread().map_or("-".to_owned(), |spread| format!("{:.0}%", 100.0 * spread)),
                line.seconds.len().to_string(),
                format!("{}x", three_digits(line.speedup)),
                format!("{} MB", line.peak_bytes.div_ceil(1_000_000)),
            ]);
        }
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        writeln!(f, "{}", self.title)?;
        for row in &rows {
            for (column, cell) in row.iter().enumerate() {
                let width = width(column);
                if column < 2 {
                    write!(f, "  {cell:<width$}")
                } else {
                    write!(f, "  {cell:>width$}")
                }?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

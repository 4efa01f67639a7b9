//! The learning curve, drawn in characters on a logarithmic scale.

const COLUMNS: usize = 64;
const ROWS_A_DECADE: usize = 6;
const MOST_DECADES: f64 = 6.0;

/// Scores under one line a game are drawn as one, and those over a million as a million.
fn row_of(lines: f64) -> usize {
    (lines.max(1.0).log10().min(MOST_DECADES) * ROWS_A_DECADE as f64).round() as usize
}

/// A value for each generation.
pub(super) struct Line {
    pub(super) mark: char,
    pub(super) values: Vec<f64>,
}

/// The lines are equally long. Where two meet, the first is shown.
pub(super) fn plot(curves: &[Line]) -> String {
    let curve = &curves[0].values;
    // A long run is thinned, and a short one spread out.
    let spacing = (COLUMNS / curve.len().max(1)).clamp(1, 4);
    let columns = curve.len().min(COLUMNS);
    let shown: Vec<_> =
        (0..columns).map(|column| column * (curve.len() - 1) / (columns - 1).max(1)).collect();
    let rows = || {
        shown.iter().flat_map(|&generation| curves.iter().map(move |line| row_of(line.values[generation])))
    };
    let bottom = rows().min().unwrap_or(0) / ROWS_A_DECADE * ROWS_A_DECADE;
    let top = rows().max().unwrap_or(0);

    let mut lines = Vec::new();
    for row in (bottom..=top).rev() {
        let mut line = match row % ROWS_A_DECADE {
            0 => format!("{:>10} ┤", 10u64.pow((row / ROWS_A_DECADE) as u32)),
            _ => format!("{:>10} │", ""),
        };
        for &generation in &shown {
            let mark = curves
                .iter()
                .find(|line| row_of(line.values[generation]) == row)
                .map_or(' ', |line| line.mark);
            line += &format!("{mark:>spacing$}");
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.push(format!("{:>10} └{}", "", "─".repeat(columns * spacing)));
    lines.push(format!("{:>10}  generations 1 to {}", "", curve.len()));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_stand_at_their_powers_of_ten() {
        let drawn = plot(&[
            Line { mark: '*', values: vec![10.0, 100.0] },
            Line { mark: '+', values: vec![32.0, 101.0] },
        ]);
        let rows: Vec<_> = drawn.lines().map(str::trim_start).collect();
        assert_eq!(
            rows,
            ["100 ┤       *", "│", "│", "│   +", "│", "│", "10 ┤   *", "└────────", "generations 1 to 2"]
        );
    }

    #[test]
    fn a_long_or_damaged_curve_keeps_to_the_page() {
        let drawn =
            plot(&[f64::NAN, f64::INFINITY].map(|value| Line { mark: '*', values: vec![value; 1000] }));
        assert!(drawn.lines().count() <= 40 && drawn.lines().all(|line| line.chars().count() < 80));
    }
}

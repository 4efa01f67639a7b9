//! A scatter plot whose horizontal scale is logarithmic, since efforts differ by powers of ten.

use serde::Serialize;

use crate::amounts::with_commas;

const TEXT_WIDTH: usize = 56;
const TEXT_HEIGHT: usize = 9;

#[derive(Serialize)]
pub struct Plot {
    pub x_label: String,
    pub y_label: String,
    pub points: Vec<Point>,
}

#[derive(Serialize)]
pub struct Point {
    pub label: String,
    pub x: u64,
    pub y: u64,
}

/// Points that are drawn in the same place, and where that is, from 0 to 1 each way.
pub(super) struct Cluster {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) label: String,
}

impl Plot {
    /// The powers of ten along the bottom, each with its place.
    pub(super) fn x_ticks(&self) -> Vec<(f64, String)> {
        let last = self.decades();
        let tick = |power: u32| match power {
            0..6 => with_commas(10_u64.pow(power)),
            _ => format!("1e{power}"),
        };
        (0..=last).map(|power| (f64::from(power) / f64::from(last), tick(power))).collect()
    }

    fn decades(&self) -> u32 {
        self.points.iter().map(|point| point.x.max(1).ilog10()).max().unwrap_or(0) + 1
    }

    /// Each different height, with its place. Heights are spaced evenly in their order, so that one
    /// very long solution does not press all the others together.
    pub(super) fn y_ticks(&self) -> Vec<(f64, u64)> {
        let mut heights: Vec<_> = self.points.iter().map(|point| point.y).collect();
        heights.sort_unstable();
        heights.dedup();
        let last = heights.len().max(2) - 1;
        heights.into_iter().enumerate().map(|(rank, height)| (rank as f64 / last as f64, height)).collect()
    }

    /// The points from left to right, with those that would overlap under one label.
    pub(super) fn clusters(&self) -> Vec<Cluster> {
        let mut points: Vec<_> = self.points.iter().collect();
        points.sort_by_key(|point| (point.y, point.x));
        let (heights, mut clusters) = (self.y_ticks(), Vec::<Cluster>::new());
        for point in points {
            let x = (point.x.max(1) as f64).log10() / f64::from(self.decades());
            let y = heights.iter().find(|tick| tick.1 == point.y).map_or(0.0, |tick| tick.0);
            match clusters.last_mut() {
                Some(last) if last.y == y && (x - last.x) * (TEXT_WIDTH as f64) < 2.5 => {
                    last.label = format!("{}, {}", last.label, point.label);
                }
                _ => clusters.push(Cluster { x, y, label: point.label.clone() }),
            }
        }
        clusters
    }

    /// Each cluster has a line of its own, so that no label hides another.
    pub(super) fn text(&self) -> String {
        let column = |x: f64| (x * TEXT_WIDTH as f64).round() as usize;
        let (clusters, heights) = (self.clusters(), self.y_ticks());
        let mut lines = vec![self.y_label.clone()];
        for &(y, height) in heights.iter().rev() {
            let mut tick = with_commas(height);
            for cluster in clusters.iter().filter(|cluster| cluster.y == y) {
                let indent = " ".repeat(column(cluster.x));
                lines.push(format!("{:>8} |{indent}* {}", std::mem::take(&mut tick), cluster.label));
            }
            if clusters.len() + heights.len() <= TEXT_HEIGHT {
                lines.push(format!("{:>8} |", ""));
            }
        }
        let (mut axis, mut scale) = (String::new(), String::new());
        for (x, tick) in self.x_ticks() {
            axis = format!("{axis:-<0$}+", column(x));
            scale = format!("{scale:<0$}{tick}", column(x));
        }
        lines.extend([axis, scale, self.x_label.clone()].map(|line| format!("{:10}{line}", "")));
        lines.join("\n")
    }
}

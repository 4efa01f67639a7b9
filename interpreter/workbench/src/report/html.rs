//! A report as one web page that needs no script and no other file.

use maud::{Markup, PreEscaped, html};

use super::{Block, Cell, Diagram, Figure, Kind, Plot, Report, Table};
use crate::amounts::with_commas;

/// The rules for the markup of [`Report::html_body`]. They apply only inside its `report` element.
pub const STYLE: &str = include_str!("page.css");

impl Report {
    pub fn html(&self) -> String {
        crate::html::page(&self.title, STYLE, PreEscaped(self.html_body()))
    }

    /// The report as one element, for another page to hold.
    pub fn html_body(&self) -> String {
        let body = html! {
            div.report {
                h1 { (self.title) }
                @for (number, block) in self.blocks.iter().enumerate() {
                    @match block {
                        Block::Heading(words) => h2 { (words) },
                        Block::Text(words) => p { (words) },
                        Block::Table(rows) => (table(rows)),
                        Block::Figure(boards) => (figure(boards, number)),
                        Block::Plot(points) => (plot(points)),
                    }
                    "\n"
                }
                @if let Some(rules) = self.replay_rules() { style { (PreEscaped(rules)) } }
            }
        };
        body.into_string()
    }

    /// A style sheet cannot read a button's value, so each move of the longest game needs a rule.
    fn replay_rules(&self) -> Option<String> {
        let length = |block: &Block| if let Block::Figure(figure) = block { figure.replay.len() } else { 0 };
        let longest = self.blocks.iter().map(length).max().filter(|&longest| longest > 0)?;
        let rule = |turn| format!(".report figure:has([value=\"{turn}\"]:checked) {{ --now: {turn}; }}\n");
        Some((0..=longest).map(rule).collect())
    }
}

fn table(table: &Table) -> Markup {
    html! {
        div.scroll {
            table.tree[table.is_tree] {
                thead { tr { @for heading in &table.headings { th { (heading) } } } }
                tbody { @for row in &table.rows { tr { @for cell in row { td { (cell) } } } } }
            }
        }
    }
}

/// A replay is a group of radio buttons, and the style sheet hides the stones after the chosen one.
fn figure(figure: &Figure, number: usize) -> Markup {
    let labels = ["Start"].into_iter().chain(figure.replay.iter().map(String::as_str));
    html! {
        figure {
            figcaption { (figure.caption) }
            div.boards { @for board in &figure.diagrams { (diagram(board)) } }
            @if !figure.replay.is_empty() {
                div.replay role="radiogroup" aria-label="Moves" {
                    @for (turn, played) in labels.enumerate() {
                        label {
                            input type="radio" name={ "game" (number) } value=(turn) checked[turn == figure.replay.len()];
                            (played)
                        }
                    }
                }
            }
            @if let Some(note) = &figure.note { p { (note) } }
        }
    }
}

fn diagram(diagram: &Diagram) -> Markup {
    let picture = diagram.picture.join("\n");
    html! {
        div {
            small { (diagram.caption) }
            @match &diagram.grid {
                None => pre { (picture) },
                Some(grid) => div class={ "grid " (class(grid.style)) } style={ "--columns:" (grid.columns) }
                    role="img" aria-label=(picture) {
                    @for &Cell { kind, marked, turn } in &grid.cells {
                        i {
                            @if kind != Kind::Empty {
                                b.(class(kind)).marked[marked] style=[turn.map(|turn| format!("--turn:{turn}"))] {
                                    @if let Some(turn) = turn { (turn) }
                                }
                            }
                        }
                    }
                },
            }
        }
    }
}

/// A class of the style sheet is named after the variant that it draws.
fn class(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn plot(plot: &Plot) -> Markup {
    let (x, y) = (|place: f64| (80.0 + 440.0 * place) as i32, |place: f64| (230.0 - 150.0 * place) as i32);
    html! {
        svg viewBox="0 0 620 304" role="img" aria-label="A plot of the table" {
            text x="10" y="16" { (plot.y_label) }
            text x="300" y="296" text-anchor="middle" { (plot.x_label) }
            @for (place, tick) in plot.x_ticks() {
                path d={ "M" (x(place)) " 40V250" } {}
                text x=(x(place)) y="270" text-anchor="middle" { (tick) }
            }
            @for (place, tick) in plot.y_ticks() {
                path d={ "M72 " (y(place)) "H520" } {}
                text x="64" y=(y(place) + 4) text-anchor="end" { (with_commas(tick)) }
            }
            @for cluster in plot.clusters() {
                circle cx=(x(cluster.x)) cy=(y(cluster.y)) r="4" {}
                // A slanted label keeps clear of its neighbours on the same line.
                text transform={ "translate(" (x(cluster.x) + 4) " " (y(cluster.y) - 7) ") rotate(-40)" } {
                    (cluster.label)
                }
            }
        }
    }
}

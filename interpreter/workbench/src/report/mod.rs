//! The results of `compare`, `match` and `solve` as a document: plain data, which can be printed as text,
//! written as a web page, or serialised for a page that draws it itself.

mod diagram;
mod html;
mod plot;
mod text;

pub use diagram::{Cell, Diagram, Grid, Kind, Style};
pub use html::STYLE;
pub use plot::{Plot, Point};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    Heading(String),
    Text(String),
    Table(Table),
    Figure(Figure),
    Plot(Plot),
}

/// The first column holds names, and the others hold numbers.
#[derive(Serialize)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Whether the first column draws a tree, so that its spacing matters.
    pub is_tree: bool,
}

impl Table {
    pub fn new(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
        Self { headings, rows: rows.into_iter().collect(), is_tree: false }
    }
}

/// Boards side by side, under one caption.
#[derive(Clone, Default, Serialize)]
pub struct Figure {
    pub caption: String,
    pub diagrams: Vec<Diagram>,
    /// A sentence to go below them.
    pub note: Option<String>,
    /// The moves of a game to replay. A cell's [`turn`](Cell::turn) says which of them filled it.
    pub replay: Vec<String>,
}

//! A report for a terminal.

use super::{Block, Figure, Report, Table};
use crate::drawing::{captioned, gallery};

impl Report {
    pub fn text(&self) -> String {
        format!("{}\n\n{}", self.title, self.untitled_text())
    }

    pub fn untitled_text(&self) -> String {
        let (mut text, mut follows_prose) = (String::new(), false);
        for block in &self.blocks {
            text += match block {
                _ if text.is_empty() => "",
                Block::Text(_) if follows_prose => "\n",
                _ => "\n\n",
            };
            follows_prose = matches!(block, Block::Heading(_) | Block::Text(_));
            text += &match block {
                Block::Heading(words) | Block::Text(words) => words.clone(),
                Block::Table(table) => table.text(),
                Block::Figure(figure) => figure.text(),
                Block::Plot(plot) => plot.text(),
            };
        }
        text
    }
}

impl Table {
    fn text(&self) -> String {
        let rows = || [&self.headings].into_iter().chain(&self.rows);
        let width = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.headings.len()).map(width).collect();
        let cell = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column] - text.chars().count());
            if column == 0 { format!("{text}{padding}") } else { format!("  {padding}{text}") }
        };
        let line = |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<String>();
        rows().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }
}

impl Figure {
    fn text(&self) -> String {
        let pictures = self.diagrams.iter().map(|diagram| match diagram.caption.as_str() {
            "" => diagram.picture.clone(),
            caption => captioned(caption, diagram.picture.clone()),
        });
        let parts = [self.caption.clone(), gallery(&pictures.collect::<Vec<_>>())];
        let parts = parts.into_iter().chain(self.note.clone()).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("\n")
    }
}

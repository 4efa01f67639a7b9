//! A comparison as one web page that needs nothing else. All text enters it through `text_element`.

use super::Comparison;
use super::report::HEADINGS;
use super::score::{Mistake, Score};

const STYLE: &str = include_str!("page.css");

impl Comparison {
    /// The table, and then up to `shown` mistakes of each BASIC player.
    pub fn html(&self, shown: usize) -> String {
        let title = format!("{}: BASIC against native", self.title);
        let headings = element("tr", HEADINGS.map(|heading| text_element("th", heading)));
        let rows = self
            .scores
            .iter()
            .map(|score| element("tr", score.cells().map(|cell| text_element("td", &cell))));
        let table = element("table", [element("thead", [headings]), element("tbody", rows)]);
        let sections = self.basic_scores().iter().map(|score| section(score, shown));
        let body = element("body", [text_element("h1", &title), table].into_iter().chain(sections));
        let title = text_element("title", &title);
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             {title}<style>\n{STYLE}</style>\n</head>\n{body}</html>\n"
        )
    }
}

fn section(score: &Score, shown: usize) -> String {
    let remarks = score.remarks(shown).into_iter().map(|remark| text_element("p", &remark));
    let figures = element("div", score.mistakes.iter().take(shown).map(figure));
    element("section", [text_element("h2", &score.name())].into_iter().chain(remarks).chain([figures]))
}

fn figure(mistake: &Mistake) -> String {
    let pictures = mistake.pictures.iter().map(|picture| text_element("pre", &picture.join("\n")));
    element("figure", [text_element("figcaption", &mistake.reason)].into_iter().chain(pictures))
}

fn element(tag: &str, children: impl IntoIterator<Item = String>) -> String {
    format!("<{tag}>\n{}</{tag}>\n", String::from_iter(children))
}

fn text_element(tag: &str, text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    let escaped =
        entities.into_iter().fold(text.to_owned(), |text, (symbol, entity)| text.replace(symbol, entity));
    format!("<{tag}>{escaped}</{tag}>\n")
}

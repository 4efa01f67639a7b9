//! The frame of the web pages that locobas writes. Each is one file that needs nothing else and runs no script.
//!
//! Pages are built with maud, which escapes all text that goes into them.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// Marks a page as one of ours, which may be written again.
pub const SIGNATURE: &str = r#"<meta name="generator" content="locobas">"#;

/// A whole page. Its own `style` comes after the one that all pages share.
pub fn page(title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                (PreEscaped(SIGNATURE))
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

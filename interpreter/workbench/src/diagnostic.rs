//! A BASIC error as standard error shows it: the line, a caret under the place, and a hint.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet, Title};
use locobas_basic::{Diagnostic, ErrorCode};

/// What went wrong with the disc, for which BASIC's own words are only `Broken in`.
fn disc_fault(diagnostic: &Diagnostic) -> Option<&str> {
    diagnostic.hint.as_deref().filter(|_| diagnostic.code == ErrorCode::BrokenIn)
}

/// The error as a CPC words it, unless that would say nothing.
pub fn headline(diagnostic: &Diagnostic) -> String {
    let (message, link) =
        disc_fault(diagnostic).map_or((diagnostic.code.message(), " in"), |cause| (cause, ", in line"));
    diagnostic.line.map_or_else(|| message.to_owned(), |line| format!("{message}{link} {line}"))
}

/// Several lines, with no newline after the last.
pub fn render(level: Level, diagnostic: &Diagnostic) -> String {
    let Diagnostic { source, column, hint, .. } = diagnostic;
    let hint = hint.as_deref().filter(|_| disc_fault(diagnostic).is_none());
    annotated(level.primary_title(headline(diagnostic)), source, *column, hint)
}

/// The same layout for any title. `column` counts the characters of `source` before the caret.
pub fn annotated(title: Title, source: &str, column: usize, hint: Option<&str>) -> String {
    let mut group = Group::with_title(title);
    if !source.is_empty() {
        let offset = |column| source.char_indices().nth(column).map_or(source.len(), |(offset, _)| offset);
        let caret = AnnotationKind::Primary.span(offset(column)..offset(column + 1));
        // The listing has line numbers of its own.
        group = group.element(Snippet::source(source).line_numbering(false).annotation(caret));
    }
    if let Some(hint) = hint {
        group = group.element(Level::HELP.message(hint));
    }
    Renderer::plain().render(&[group])
}

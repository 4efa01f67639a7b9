//! A BASIC error as standard error shows it: the line, a caret under the place, and a hint.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet, Title};
use locobas_basic::Diagnostic;

/// The error as a CPC words it.
pub(crate) fn headline(diagnostic: &Diagnostic) -> String {
    let message = diagnostic.code.message();
    diagnostic.line.map_or_else(|| message.to_owned(), |line| format!("{message} in {line}"))
}

/// Several lines, with no newline after the last.
pub(super) fn render(level: Level, diagnostic: &Diagnostic) -> String {
    let Diagnostic { source, column, hint, .. } = diagnostic;
    annotated(level.primary_title(headline(diagnostic)), source, *column, hint.as_deref())
}

/// The same layout for any title. `column` counts the characters of `source` before the caret.
pub(crate) fn annotated(title: Title, source: &str, column: usize, hint: Option<&str>) -> String {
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

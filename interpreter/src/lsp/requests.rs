//! The server's answer to each request.

use std::collections::BTreeMap;

use locobas_basic::{Renumbering, Severity};
use locobas_workbench::editor::{Colour, CompletionKind, Diagnostic, Edit, SymbolKind, colours};
use lsp_server::ErrorCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::positions::{OpenFile, Position, Range};
use super::{LARGEST_TEXT, RENUMBER, RequestError};

type Answer = Result<Value, RequestError>;

/// The protocol's name for each colour that it has one for.
const TOKEN_TYPES: [(Colour, &str); 10] = [
    (Colour::Keyword, "keyword"),
    (Colour::Function, "function"),
    (Colour::Operator, "operator"),
    (Colour::Variable, "variable"),
    (Colour::Number, "number"),
    (Colour::Text, "string"),
    (Colour::Comment, "comment"),
    (Colour::Command, "macro"),
    (Colour::LineNumber, "label"),
    (Colour::Data, "enumMember"),
];

pub(super) fn capabilities() -> Value {
    json!({
        "textDocumentSync": {"openClose": true, "change": 1},
        "hoverProvider": true,
        "completionProvider": {"triggerCharacters": ["|"]},
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": {"prepareProvider": true},
        "documentSymbolProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix", "source.renumber"]},
        "executeCommandProvider": {"commands": [RENUMBER]},
        "documentOnTypeFormattingProvider": {"firstTriggerCharacter": "\n"},
        "semanticTokensProvider": {
            "legend": {"tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": []},
            "full": true,
        },
    })
}

/// The parameters of all the requests about one file. Each request has only some of them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: Address,
    position: Option<Position>,
    range: Option<Range>,
    new_name: Option<String>,
    #[serde(default)]
    context: Context,
}

#[derive(Deserialize)]
struct Address {
    uri: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Context {
    include_declaration: Option<bool>,
    /// The kinds of code action that are wanted.
    only: Option<Vec<String>>,
}

/// One request about one file.
struct Query<'a> {
    file: &'a OpenFile,
    params: Params,
    offset: usize,
}

pub(super) fn answer(files: &BTreeMap<String, OpenFile>, method: &str, params: Value) -> Answer {
    let handler: fn(&Query<'_>) -> Answer = match method.strip_prefix("textDocument/") {
        Some("hover") => hover,
        Some("completion") => completion,
        Some("definition") => definition,
        Some("references") => references,
        Some("documentHighlight") => highlights,
        Some("prepareRename") => prepare_rename,
        Some("rename") => rename,
        Some("documentSymbol") => symbols,
        Some("codeAction") => code_actions,
        Some("onTypeFormatting") => number_new_line,
        Some("semanticTokens/full") => semantic_tokens,
        _ => return Err(RequestError(ErrorCode::MethodNotFound, format!("locobas does not serve {method}"))),
    };
    let params: Params = serde_json::from_value(params).map_err(invalid)?;
    let file = open_file(files, &params.text_document.uri)?;
    handler(&Query { file, offset: params.position.map_or(0, |position| file.offset(position)), params })
}

fn invalid(cause: impl ToString) -> RequestError {
    RequestError(ErrorCode::InvalidParams, cause.to_string())
}

fn refused(cause: String) -> RequestError {
    RequestError(ErrorCode::RequestFailed, cause)
}

fn open_file<'a>(files: &'a BTreeMap<String, OpenFile>, uri: &str) -> Result<&'a OpenFile, RequestError> {
    files.get(uri).ok_or_else(|| invalid(format!("{uri} is not open")))
}

fn workspace_edit(uri: &str, file: &OpenFile, edits: &[Edit]) -> Value {
    json!({"changes": {uri: file.text_edits(edits)}})
}

pub(super) fn diagnostics(file: &OpenFile) -> Vec<Value> {
    if file.is_too_large() {
        let message = format!("this file is over {} MB, so it is not read", LARGEST_TEXT / 1_000_000);
        return vec![
            json!({"range": file.range(&(0..0)), "severity": 1, "source": "locobas", "code": "too-large", "message": message}),
        ];
    }
    file.document().diagnostics().iter().map(|it| diagnostic(file, it)).collect()
}

fn diagnostic(file: &OpenFile, it: &Diagnostic) -> Value {
    json!({
        "range": file.range(&it.range),
        "severity": if it.severity == Severity::Error { 1 } else { 2 },
        "source": "locobas",
        "code": it.code,
        "message": it.advice.as_ref().map_or(it.message.clone(), |advice| format!("{}; {advice}", it.message)),
    })
}

fn hover(Query { file, offset, .. }: &Query<'_>) -> Answer {
    Ok(json!(file.document().hover(*offset).map(|hover| {
        // An indented block keeps the manual's layout, and nothing in a program can end it early.
        let block: String = hover.text.split(['\n', '\r']).map(|line| format!("    {line}\n")).collect();
        json!({"contents": {"kind": "markdown", "value": block}, "range": file.range(&hover.range)})
    })))
}

fn completion(Query { file, offset, .. }: &Query<'_>) -> Answer {
    let completions = file.document().completions(*offset);
    let range = file.range(&completions.range);
    let items = completions.items.iter().enumerate().map(|(index, item)| {
        let kind = match item.kind {
            CompletionKind::Command => 2,
            CompletionKind::Function => 3,
            CompletionKind::Variable => 6,
            CompletionKind::Keyword => 14,
            CompletionKind::Line => 18,
        };
        json!({
            "label": item.label,
            "kind": kind,
            "detail": item.detail,
            "documentation": item.help,
            "sortText": format!("{index:05}"),
            "textEdit": {"range": range, "newText": item.label},
        })
    });
    Ok(items.collect())
}

impl Query<'_> {
    fn location(&self, range: &std::ops::Range<usize>) -> Value {
        json!({"uri": self.params.text_document.uri, "range": self.file.range(range)})
    }

    fn workspace_edit(&self, edits: &[Edit]) -> Value {
        workspace_edit(&self.params.text_document.uri, self.file, edits)
    }
}

fn definition(query: &Query<'_>) -> Answer {
    Ok(json!(query.file.document().definition(query.offset).map(|range| query.location(&range))))
}

fn references(query: &Query<'_>) -> Answer {
    let document = query.file.document();
    let left_out =
        document.definition(query.offset).filter(|_| query.params.context.include_declaration == Some(false));
    let ranges =
        document.references(query.offset).into_iter().filter(|range| Some(range) != left_out.as_ref());
    Ok(ranges.map(|range| query.location(&range)).collect())
}

fn highlights(Query { file, offset, .. }: &Query<'_>) -> Answer {
    Ok(file.document().references(*offset).iter().map(|range| json!({"range": file.range(range)})).collect())
}

fn prepare_rename(Query { file, offset, .. }: &Query<'_>) -> Answer {
    Ok(json!(file.document().renameable(*offset).map(|range| file.range(&range))))
}

fn rename(query: &Query<'_>) -> Answer {
    let name = query.params.new_name.as_deref().unwrap_or_default();
    Ok(query.workspace_edit(&query.file.document().rename(query.offset, name).map_err(refused)?))
}

fn symbols(Query { file, .. }: &Query<'_>) -> Answer {
    let symbols = file.document().symbols().into_iter().map(|symbol| {
        json!({
            "name": symbol.name,
            "detail": symbol.detail,
            "kind": if symbol.kind == SymbolKind::Subroutine { 12 } else { 6 },
            "range": file.range(&symbol.range),
            "selectionRange": file.range(&symbol.selection),
        })
    });
    Ok(symbols.collect())
}

/// The quick fixes for the lines of the range, and renumbering.
fn code_actions(query @ Query { file, params, .. }: &Query<'_>) -> Answer {
    let range = params.range.ok_or_else(|| invalid("a range is needed"))?;
    let (start, end) = (file.line(range.start.line).start, file.line(range.end.line).end);
    let is_wanted = |kind: &str| {
        params.context.only.as_ref().is_none_or(|only| only.iter().any(|it| kind.starts_with(it)))
    };
    let mut actions = Vec::new();
    for it in file
        .document()
        .diagnostics()
        .iter()
        .filter(|it| it.range.start <= end && start <= it.range.end && is_wanted("quickfix"))
    {
        actions.extend(it.fixes.iter().map(|fix| {
            json!({"title": fix.title, "kind": "quickfix", "diagnostics": [diagnostic(file, it)], "edit": query.workspace_edit(&fix.edits)})
        }));
    }
    if is_wanted("source.renumber")
        && let Ok(edits) = file.document().renumber(Renumbering::default())
        && !edits.is_empty()
    {
        actions.push(json!({"title": "Renumber the program in tens", "kind": "source.renumber", "edit": query.workspace_edit(&edits)}));
    }
    Ok(actions.into())
}

/// After Enter, gives the new line a number. A line that already has one, or that follows a blank one, is left alone.
fn number_new_line(Query { file, params, .. }: &Query<'_>) -> Answer {
    let row = params.position.map_or(0, |position| position.line);
    let (line, Some(above)) = (file.line(row), row.checked_sub(1).map(|row| file.line(row))) else {
        return Ok(json!([]));
    };
    let (text, text_above) = (file.text[line.clone()].trim_start(), file.text[above.clone()].trim());
    let is_digit = |character: char| character.is_ascii_digit();
    if text.starts_with(is_digit) || text_above.is_empty() {
        return Ok(json!([]));
    }
    // Enter on a number that stands alone takes it away again, since such a line would be deleted anyway.
    let edit = if text_above.chars().all(is_digit) && text.is_empty() {
        Some(Edit::new(above, ""))
    } else {
        let number = file.document().next_line_number(above.end);
        number.map(|number| Edit::new(line.start..line.end - text.len(), format!("{number} ")))
    };
    Ok(file.text_edits(edit.as_slice()).into())
}

/// Each token is five numbers: the lines and then the columns since the last, its length, its type and no modifiers.
fn semantic_tokens(Query { file, .. }: &Query<'_>) -> Answer {
    let (mut data, mut last) = (Vec::new(), Position { line: 0, character: 0 });
    for token in colours(file.document().text()) {
        let Some(kind) = TOKEN_TYPES.iter().position(|&(colour, _)| colour == token.kind) else { continue };
        let start = file.position(token.range.start);
        // A token may not cross the end of a line, as a string in a wrapped line does.
        let length =
            file.position(token.range.end.min(file.line(start.line).end).max(token.range.start)).character
                - start.character;
        let column = start.character - if start.line == last.line { last.character } else { 0 };
        data.extend([start.line - last.line, column, length, kind, 0]);
        last = start;
    }
    Ok(json!({"data": data}))
}

/// The arguments are the file's address and then, as for RENUM, the first new number, the first old one and the step.
pub(super) fn execute_command(files: &BTreeMap<String, OpenFile>, params: Value) -> Answer {
    let Some(uri) = params["arguments"][0].as_str().filter(|_| params["command"] == RENUMBER) else {
        return Err(invalid(format!("the only command is {RENUMBER}, and it needs the address of a file")));
    };
    let number = |index: usize, default| match &params["arguments"][index] {
        Value::Null => Ok(default),
        given => u16::deserialize(given).map_err(|_| invalid(format!("{given} is not a line number"))),
    };
    let usual = Renumbering::default();
    let plan =
        Renumbering { new: number(1, usual.new)?, old: number(2, usual.old)?, step: number(3, usual.step)? };
    let file = open_file(files, uri)?;
    Ok(workspace_edit(uri, file, &file.document().renumber(plan).map_err(refused)?))
}

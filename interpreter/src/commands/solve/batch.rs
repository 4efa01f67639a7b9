//! A file of problems: a CSV file as any spreadsheet saves it, or MovingAI scenarios.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use locobas_workbench::amounts::count;

use super::solver::Answer;
use crate::commands::json;
use crate::{output, text_file};

/// Even as the shortest of rows, this much text fits in half a gigabyte.
const MEGABYTES: u64 = 8;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// The cells of one problem, and the line of the file on which it begins.
pub(super) struct Row<const N: usize> {
    line: u64,
    cells: [String; N],
}

/// Prints a line for each row. A bad row gets a line too, so that the rest keep their places.
pub(super) fn run<const N: usize>(
    path: &Path,
    rows: Vec<Row<N>>,
    solve: impl Fn(&[String; N]) -> anyhow::Result<Answer>,
) -> anyhow::Result<()> {
    let mut failures = 0;
    for Row { line, cells } in rows.iter().take_while(|_| output::stdout_is_open()) {
        match solve(cells) {
            Ok(answer) => json::print(&answer.json),
            Err(error) => {
                failures += 1;
                json::print(&serde_json::json!({ "error": format!("{error:#}"), "line": line }).to_string());
                output::note(format_args!("{}: line {line}: {error:#}", path.display()));
            }
        }
    }
    ensure!(
        failures == 0,
        "{}: {failures} of {} could not be solved",
        path.display(),
        count(rows.len(), "row")
    );
    Ok(())
}

/// The rows below the header. Each wanted column comes with the names that it may have.
pub(super) fn read<const N: usize>(path: &Path, columns: [&[&str]; N]) -> anyhow::Result<Vec<Row<N>>> {
    let text = text_file::read(path, MEGABYTES).with_context(|| path.display().to_string())?;
    let locate = |cells: &[String]| {
        let is_named = |cell: &str, names: &[&str]| names.iter().any(|name| cell.eq_ignore_ascii_case(name));
        let place =
            |names| cells.iter().position(|cell| is_named(cell.trim_start_matches(['#', ' ']), names));
        columns.into_iter().map(place).collect::<Option<Vec<_>>>()
    };
    for delimiter in DELIMITERS {
        let mut records = records(&text, delimiter);
        let Some(places) = records.find_map(|(_, cells)| locate(&cells)) else { continue };
        if let Some(line) = unclosed_quote(&text, delimiter) {
            bail!(
                "{}: line {line}: a quote is never closed, so the rows below it cannot be read",
                path.display()
            );
        }
        let cell = |cells: &[String], column: usize| cells.get(places[column]).cloned().unwrap_or_default();
        let is_problem = |cells: &[String]| {
            let is_blank = cells.iter().all(String::is_empty);
            let is_comment = cells[0].starts_with(['#', '`']) && cells[1..].iter().all(String::is_empty);
            !is_blank && !is_comment && locate(cells).is_none()
        };
        let row =
            |(line, cells): (u64, Vec<String>)| Row { line, cells: std::array::from_fn(|n| cell(&cells, n)) };
        return Ok(records.filter(|(_, cells)| is_problem(cells)).map(row).collect());
    }
    let names = columns.map(|names| names[0]).join(",");
    bail!("{}: no line names the columns: begin the file with the header {names}", path.display())
}

/// Each record with its line. A relation such as `ON(A,B)` stays one cell even if it is not quoted.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().map(move |record| {
        let (mut cells, mut is_open) = (Vec::<String>::new(), false);
        for piece in &record {
            match cells.last_mut() {
                Some(cell) if is_open && delimiter == b',' => cell.extend([",", piece]),
                _ => cells.push(piece.to_owned()),
            }
            is_open = piece.rfind('(') > piece.rfind(')');
        }
        // Spreadsheets keep digits as text by writing '083 or ="083".
        let bare =
            |cell: &String| cell.trim().trim_start_matches(['\'', '=']).trim_matches('"').trim().to_owned();
        // A record's position is before any empty lines that precede it.
        let line = record.position().map_or(0, |position| {
            position.line()
                + text.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n').count() as u64
        });
        (line, cells.iter().map(bare).collect())
    })
}

/// The line of a record that swallows the rest of the file, because one of its quotes is never closed.
fn unclosed_quote(text: &str, delimiter: u8) -> Option<u64> {
    // A row that is added at the end stays a record of its own unless a quote is still open.
    let (line, last) = records(&format!("{text}\nend"), delimiter).last()?;
    (last != ["end"]).then_some(line)
}

/// Undoes what a spreadsheet does to an 8-puzzle that it takes for a number.
pub(super) fn restore_tiles(cell: &str) -> String {
    // A 15-puzzle in hexadecimal may look like a number with an exponent, but not like so small a one.
    let number = cell.parse::<f64>().ok().filter(|number| (1e7..1e9).contains(number));
    let digits = number.map_or_else(|| cell.replace([',', '.'], ""), |number| number.to_string());
    match digits.len() {
        _ if !digits.bytes().all(|byte| byte.is_ascii_digit()) => cell.to_owned(),
        8 if !digits.contains('0') => format!("0{digits}"),
        9 => digits,
        _ => cell.to_owned(),
    }
}

/// Undoes what a spreadsheet does to the moves of a game, unless it has rounded them.
pub(super) fn restore_moves(cell: &str) -> anyhow::Result<String> {
    ensure!(!cell.is_empty(), "the row has no moves: the empty board is written -");
    let is_rounded = cell.contains(['e', 'E']) && cell.replace(',', ".").parse::<f64>().is_ok();
    ensure!(
        !is_rounded,
        "a spreadsheet has made the moves into the number {cell}: format their column as text"
    );
    Ok(cell.strip_suffix(".0").unwrap_or(cell).replace([',', '.', ' '], ""))
}

/// The starts and goals of a MovingAI `.scen` file, which counts its positions from 0.
pub(super) fn read_scenarios(path: &Path) -> anyhow::Result<Vec<Row<2>>> {
    let text = text_file::read(path, MEGABYTES).with_context(|| path.display().to_string())?;
    let row = |(line, text): (u64, &str)| {
        let numbers =
            text.split_whitespace().rev().skip(1).take(4).map_while(|word| word.parse::<u32>().ok());
        let [goal_y, goal_x, y, x] = numbers.map(|number| u64::from(number) + 1).collect::<Vec<_>>()[..]
        else {
            bail!(
                "{}: line {line}: a scenario ends with start x and y, goal x and y, and a length",
                path.display()
            );
        };
        Ok(Row { line, cells: [format!("{x},{y}"), format!("{goal_x},{goal_y}")] })
    };
    (1..)
        .zip(text.lines())
        .filter(|(_, text)| !text.trim().is_empty() && !text.starts_with("version"))
        .map(row)
        .collect()
}

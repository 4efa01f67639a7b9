//! The results of programs against cases: for a person, for a spreadsheet or as JSON.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::Case;
use crate::csv::Table;
use crate::text::escape;

/// With a column for each case by name, a table may be this wide. A wider one numbers its cases.
const WIDEST_TABLE: usize = 100;

/// A table of results.
pub struct Marks<'a> {
    /// Each case, and what to call it.
    pub cases: Vec<(String, &'a Case)>,
    pub rows: Vec<Row>,
}

/// A program's result in each case: a pass, or the first difference.
pub struct Row {
    pub program: String,
    pub results: Vec<Result<(), String>>,
}

impl Row {
    fn passed(&self) -> usize {
        self.results.iter().flatten().count()
    }

    fn score(&self) -> String {
        format!("{}/{}", self.passed(), self.results.len())
    }
}

impl Marks<'_> {
    pub fn all_pass(&self) -> bool {
        self.rows.iter().all(|row| row.passed() == self.cases.len())
    }

    pub fn points(&self, row: &Row) -> f64 {
        let passed = self.cases.iter().zip(&row.results).filter(|(_, result)| result.is_ok());
        total(passed.map(|((_, case), _)| case.points()))
    }

    pub fn out_of(&self) -> f64 {
        total(self.cases.iter().map(|(_, case)| case.points()))
    }

    /// The lines that report on cases that ran their own listings.
    pub fn failure_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for row in &self.rows {
            lines.extend(self.failures(row).map(|(case, difference)| format!("FAIL {case}: {difference}")));
            lines.push(format!("{} cases pass", row.score()));
        }
        lines
    }

    /// Programs down the side and cases along the top, and then what went wrong for each program.
    pub fn table_lines(&self) -> Vec<String> {
        let names = || self.cases.iter().map(|(name, _)| escape(name));
        let least_width: usize = names().map(|name| name.chars().count()).sum();
        let named = (least_width <= WIDEST_TABLE).then(|| self.table(names().map(Cow::into_owned)));
        let fits = |table: &Vec<String>| table.iter().all(|line| line.chars().count() <= WIDEST_TABLE);
        let mut lines = named.filter(fits).unwrap_or_else(|| {
            let mut table = self.table((1..=self.cases.len()).map(|number| number.to_string()));
            table.push(String::new());
            table.extend((1..).zip(names()).map(|(number, name)| format!("{number:>4}  {name}")));
            table
        });
        for row in self.rows.iter().filter(|row| row.passed() < self.cases.len()) {
            lines.extend([String::new(), escape(&row.program).into()]);
            lines.extend(self.failures(row).map(|(case, difference)| format!("  {case}: {difference}")));
        }
        lines
    }

    /// A row for each program.
    pub fn to_csv(&self) -> anyhow::Result<Vec<u8>> {
        let mut csv = Table::new();
        let extra = if self.has_points() { 2 } else { 0 };
        let names = self.cases.iter().map(|(name, _)| name.as_str());
        let headings = ["program", "passed", "cases"].into_iter().chain(names);
        csv.row(headings.chain(["points", "out of"].into_iter().take(extra)));
        for row in &self.rows {
            let totals = [row.program.clone(), row.passed().to_string(), self.cases.len().to_string()];
            let results = row.results.iter().map(|result| match result {
                Ok(()) => "pass".into(),
                Err(difference) => format!("fail: {difference}"),
            });
            let points = [self.points(row), self.out_of()].map(|it| it.to_string()).into_iter().take(extra);
            csv.row(totals.into_iter().chain(results).chain(points));
        }
        Ok(csv.into_bytes())
    }

    pub fn to_json(&self) -> Value {
        let number = |points: f64| if points.fract() == 0.0 { json!(points as u64) } else { json!(points) };
        let case = |((name, _), result): (&(String, _), &Result<(), String>)| json!({ "name": name, "passed": result.is_ok(), "difference": result.as_ref().err() });
        let row = |row: &Row| {
            json!({
                "program": row.program,
                "points": number(self.points(row)),
                "out_of": number(self.out_of()),
                "cases": self.cases.iter().zip(&row.results).map(case).collect::<Value>(),
            })
        };
        self.rows.iter().map(row).collect()
    }

    /// Points get a column only if some case states them, since otherwise they repeat the number passed.
    fn has_points(&self) -> bool {
        self.cases.iter().any(|(_, case)| case.states_points())
    }

    fn table(&self, headings: impl Iterator<Item = String>) -> Vec<String> {
        let totals = 1 + usize::from(self.has_points());
        let last = ["passed", "points"].into_iter().take(totals).map(String::from);
        let mut lines: Vec<Vec<String>> =
            vec![["program".into()].into_iter().chain(headings).chain(last).collect()];
        for row in &self.rows {
            let results =
                row.results.iter().map(|result| if result.is_ok() { "pass" } else { "FAIL" }.into());
            let points = format!("{}/{}", self.points(row), self.out_of());
            let last = [row.score(), points].into_iter().take(totals);
            lines.push([escape(&row.program).into()].into_iter().chain(results).chain(last).collect());
        }
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
        let pad =
            |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width + 2 - cell.chars().count());
        lines
            .iter()
            .map(|line| line.iter().zip(&widths).map(pad).collect::<String>().trim_end().into())
            .collect()
    }

    fn failures<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
        let results = self.cases.iter().zip(&row.results);
        results.filter_map(|((case, _), result)| Some((escape(case), escape(result.as_ref().err()?))))
    }
}

/// The sum is rounded, so that tenths add up as a teacher would add them.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

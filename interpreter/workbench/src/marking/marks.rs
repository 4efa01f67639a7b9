//! The results of programs against cases, for a person or for a spreadsheet.

use std::borrow::Cow;

use crate::text::escape;

/// With a column for each case by name, a table may be this wide. A wider one numbers its cases.
const WIDEST_TABLE: usize = 100;

/// A table of results.
pub struct Marks {
    pub cases: Vec<String>,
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

impl Marks {
    pub fn all_pass(&self) -> bool {
        self.rows.iter().all(|row| row.passed() == self.cases.len())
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
        let mut table = self.table(self.cases.iter().map(|case| escape(case).into()));
        if table.iter().any(|line| line.chars().count() > WIDEST_TABLE) {
            table = self.table((1..=self.cases.len()).map(|number| number.to_string()));
            table.push(String::new());
            table.extend(
                (1..).zip(&self.cases).map(|(number, case)| format!("{number:>4}  {}", escape(case))),
            );
        }
        for row in self.rows.iter().filter(|row| row.passed() < self.cases.len()) {
            table.extend([String::new(), escape(&row.program).into()]);
            table.extend(self.failures(row).map(|(case, difference)| format!("  {case}: {difference}")));
        }
        table
    }

    /// A row for each program. All text is quoted, so that no other choice of separator can split it.
    pub fn to_csv(&self) -> anyhow::Result<Vec<u8>> {
        let mut csv =
            csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
        let headings =
            ["program", "passed", "cases"].into_iter().chain(self.cases.iter().map(String::as_str));
        csv.write_record(headings.map(inert))?;
        for row in &self.rows {
            let totals = [inert(&row.program), row.passed().to_string(), self.cases.len().to_string()];
            let results = row.results.iter().map(|result| match result {
                Ok(()) => "pass".into(),
                Err(difference) => inert(&format!("fail: {difference}")),
            });
            csv.write_record(totals.into_iter().chain(results))?;
        }
        Ok(csv.into_inner()?)
    }

    fn table(&self, headings: impl Iterator<Item = String>) -> Vec<String> {
        let mut lines: Vec<Vec<String>> =
            vec![["program".into()].into_iter().chain(headings).chain(["passed".into()]).collect()];
        for row in &self.rows {
            let results =
                row.results.iter().map(|result| if result.is_ok() { "pass" } else { "FAIL" }.into());
            lines.push(
                [escape(&row.program).into()].into_iter().chain(results).chain([row.score()]).collect(),
            );
        }
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
        let pad = |(cell, &width): (&String, &usize)| format!("{cell:width$}  ");
        lines
            .iter()
            .map(|line| line.iter().zip(&widths).map(pad).collect::<String>().trim_end().into())
            .collect()
    }

    fn failures<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
        let results = self.cases.iter().zip(&row.results);
        results.filter_map(|(case, result)| Some((escape(case), escape(result.as_ref().err()?))))
    }
}

/// Text that a spreadsheet will not take for a formula, even one that splits cells at semicolons.
fn inert(text: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    escape(text).split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_could_start_a_cell_starts_a_formula() {
        assert_eq!(
            ["=1", " +1", "a;-1", "\t@x", "a-b"].map(inert),
            ["'=1", "' +1", "a;'-1", "\\x09@x", "a-b"]
        );
    }
}

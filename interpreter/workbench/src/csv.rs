//! The one writer of CSV files. What it writes opens correctly in a spreadsheet, and stays text there.

use crate::text::escape;

/// A CSV file that is being put together.
pub struct Table(csv::Writer<Vec<u8>>);

impl Default for Table {
    fn default() -> Self {
        Self::new()
    }
}

impl Table {
    pub fn new() -> Self {
        // All text is quoted, so that a spreadsheet that splits at semicolons cannot split it.
        let mut settings = csv::WriterBuilder::new();
        Self(settings.quote_style(csv::QuoteStyle::NonNumeric).flexible(true).from_writer(Vec::new()))
    }

    pub fn row<Cell: AsRef<str>>(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells = cells.into_iter().map(|cell| without_formula(cell.as_ref()));
        self.0.write_record(cells).expect("writing to memory cannot fail");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let bytes = self.0.into_inner().expect("writing to memory cannot fail");
        // Excel takes a file for UTF-8 only if it has a byte-order mark. ASCII needs none, and scripts prefer none.
        if bytes.is_ascii() { bytes } else { ["\u{FEFF}".as_bytes(), &bytes].concat() }
    }
}

/// Text that a spreadsheet will not take for a formula, even one that splits cells at semicolons.
fn without_formula(text: &str) -> String {
    if text.strip_prefix('-').is_some_and(|rest| rest.bytes().all(|byte| b"0123456789.".contains(&byte))) {
        return text.to_owned();
    }
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    escape(text).split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(cells: &[&str]) -> String {
        let mut table = Table::new();
        table.row(cells);
        String::from_utf8(table.into_bytes()).unwrap()
    }

    #[test]
    fn nothing_that_could_start_a_cell_starts_a_formula() {
        assert_eq!(
            ["=1", " +1", "a;-1", "\t@x", "a-b", "-1+2", "-1.5"].map(without_formula),
            ["'=1", "' +1", "a;'-1", "\\x09@x", "a-b", "'-1+2", "-1.5"]
        );
    }

    #[test]
    fn only_a_file_that_is_not_ascii_has_a_byte_order_mark() {
        assert_eq!(written(&["Zoe", "3"]), "\"Zoe\",3\n");
        assert_eq!(written(&["Zoë", "3"]), "\u{FEFF}\"Zoë\",3\n");
    }
}

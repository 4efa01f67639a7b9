//! Problems whose operators are listed, as rows of a state before and a state after.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::Error;
use crate::error::refuse;
use crate::search::{Options, Problem, Search};

const MOST_ROWS: usize = 100_000;

/// Operators given as a table. States and operators are any text, matched exactly. A copy is cheap.
#[derive(Clone, Debug, Default)]
pub struct Table(Arc<Rows>);

#[derive(Clone, Debug, Default)]
struct Rows {
    /// Every name of a state or an operator. The rows hold indices into it.
    names: IndexSet<String>,
    rows: IndexSet<Row>,
    /// For each name, the rows that lead from the state so called.
    leaving: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Row {
    from: usize,
    operator: usize,
    to: usize,
}

impl Table {
    /// Says that `operator` turns the state `from` into `to`. A table holds up to 100,000 rows.
    pub fn add(&mut self, from: &str, operator: &str, to: &str) -> Result<(), Error> {
        let table = Arc::make_mut(&mut self.0);
        if table.rows.len() == MOST_ROWS {
            refuse!("the table is full: it holds {MOST_ROWS} rows");
        }
        let [from, operator, to] =
            [from, operator, to].map(|name| table.names.insert_full(name.to_owned()).0);
        table.leaving.resize_with(table.names.len(), Vec::new);
        if let (row, true) = table.rows.insert_full(Row { from, operator, to }) {
            table.leaving[from].push(row);
        }
        Ok(())
    }

    /// How many different rows it has.
    pub fn row_count(&self) -> usize {
        self.0.rows.len()
    }

    /// Begins a search for rows that lead from `start` to `goal`.
    pub fn search(&self, start: &str, goal: &str, options: Options) -> Search<TableProblem> {
        let rows = Arc::clone(&self.0);
        Search::new(TableProblem { rows, start: start.to_owned(), goal: goal.to_owned() }, options)
    }
}

/// A [`Table`] with a start and a goal. States and operators are numbers that only it can name.
#[derive(Clone, Debug)]
pub struct TableProblem {
    rows: Arc<Rows>,
    start: String,
    goal: String,
}

impl TableProblem {
    /// A number past the end of the names stands for a start that no row mentions.
    fn name(&self, state: usize) -> &str {
        self.rows.names.get_index(state).unwrap_or(&self.start)
    }
}

impl Problem for TableProblem {
    type State = usize;
    type Operator = usize;

    fn start(&self) -> usize {
        self.rows.names.get_index_of(&self.start).unwrap_or(usize::MAX)
    }

    fn is_goal(&self, &state: &usize) -> bool {
        self.name(state) == self.goal
    }

    fn operators(&self, &state: &usize) -> impl Iterator<Item = usize> {
        self.rows.leaving.get(state).into_iter().flatten().copied()
    }

    fn allows(&self, &state: &usize, &row: &usize) -> bool {
        self.rows.rows.get_index(row).is_some_and(|row| row.from == state)
    }

    fn apply(&self, _: &usize, &row: &usize) -> usize {
        self.rows.rows[row].to
    }

    fn state_text(&self, &state: &usize) -> String {
        self.name(state).to_owned()
    }

    fn operator_text(&self, &row: &usize) -> String {
        self.name(self.rows.rows[row].operator).to_owned()
    }
}

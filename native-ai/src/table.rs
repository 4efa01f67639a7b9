//! Problems whose operators are listed, as rows of a state before and a state after.

use std::sync::Arc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::refuse;
use crate::search::{Options, Problem, Search, checked_cost};

const MOST_ROWS: usize = 100_000;
const MOST_NAMES: usize = 3 * MOST_ROWS;

/// Operators given as a table. States and operators are any text, matched exactly. A copy is cheap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Listed", into = "Listed")]
pub struct Table(Arc<Rows>);

#[derive(Clone, Debug, Default)]
struct Rows {
    /// Every name of a state or an operator. The rows hold indices into it.
    names: IndexSet<String>,
    rows: IndexSet<Row>,
    /// For each name, the rows that lead from the state so called.
    leaving: Vec<Vec<usize>>,
    /// For each name, the estimated cost from the state so called to the goal.
    estimates: Vec<f64>,
}

impl Rows {
    fn intern(&mut self, name: &str) -> usize {
        let index = self.names.insert_full(name.to_owned()).0;
        self.leaving.resize_with(self.names.len(), Vec::new);
        self.estimates.resize(self.names.len(), 0.0);
        index
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Row {
    from: usize,
    operator: usize,
    to: usize,
    /// The bits of an `f64`, which unlike the number can be hashed.
    cost: u64,
}

impl Table {
    /// Says that `operator` turns the state `from` into `to`, at a cost of 1. A table holds up to
    /// 100,000 rows.
    pub fn add(&mut self, from: &str, operator: &str, to: &str) -> Result<(), Error> {
        self.add_with_cost(from, operator, to, 1.0)
    }

    /// The same, at any cost that is not negative. Rows that differ only in cost are both kept.
    pub fn add_with_cost(&mut self, from: &str, operator: &str, to: &str, cost: f64) -> Result<(), Error> {
        let cost = checked_cost(cost, "a cost")?.to_bits();
        let table = Arc::make_mut(&mut self.0);
        if table.rows.len() == MOST_ROWS {
            refuse!("the table is full: it holds {MOST_ROWS} rows");
        }
        let [from, operator, to] = [from, operator, to].map(|name| table.intern(name));
        if let (row, true) = table.rows.insert_full(Row { from, operator, to, cost }) {
            table.leaving[from].push(row);
        }
        Ok(())
    }

    /// Guesses the cost from `state` to the goal. A state with no estimate has 0.
    pub fn set_estimate(&mut self, state: &str, estimate: f64) -> Result<(), Error> {
        let estimate = checked_cost(estimate, "an estimate")?;
        let table = Arc::make_mut(&mut self.0);
        if table.names.len() >= MOST_NAMES && !table.names.contains(state) {
            refuse!("the table is full: it holds {MOST_NAMES} names");
        }
        let state = table.intern(state);
        table.estimates[state] = estimate;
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

/// A [`Table`] as it is saved: the arguments of the calls that would fill it.
#[derive(Serialize, Deserialize)]
struct Listed {
    rows: Vec<(String, String, String, f64)>,
    estimates: Vec<(String, f64)>,
}

impl From<Table> for Listed {
    fn from(Table(table): Table) -> Self {
        let name = |index: usize| table.names[index].clone();
        let row = |row: &Row| (name(row.from), name(row.operator), name(row.to), f64::from_bits(row.cost));
        let estimates = table.estimates.iter().enumerate().filter(|(_, estimate)| **estimate > 0.0);
        Self {
            rows: table.rows.iter().map(row).collect(),
            estimates: estimates.map(|(state, &estimate)| (name(state), estimate)).collect(),
        }
    }
}

impl TryFrom<Listed> for Table {
    type Error = Error;

    fn try_from(listed: Listed) -> Result<Self, Error> {
        let mut table = Self::default();
        // The estimates go first, since only they are refused when the names are too many.
        listed.estimates.iter().try_for_each(|(state, estimate)| table.set_estimate(state, *estimate))?;
        listed
            .rows
            .iter()
            .try_for_each(|(from, operator, to, cost)| table.add_with_cost(from, operator, to, *cost))?;
        Ok(table)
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

    fn operator_cost(&self, _: &usize, &row: &usize) -> f64 {
        f64::from_bits(self.rows.rows[row].cost)
    }

    fn estimated_cost(&self, &state: &usize) -> f64 {
        self.rows.estimates.get(state).copied().unwrap_or(0.0)
    }

    fn state_text(&self, &state: &usize) -> String {
        self.name(state).to_owned()
    }

    fn operator_text(&self, &row: &usize) -> String {
        self.name(self.rows.rows[row].operator).to_owned()
    }
}

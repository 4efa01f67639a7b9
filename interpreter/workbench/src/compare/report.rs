//! A comparison as JSON and as a report.

use super::Comparison;
use super::score::{Mistake, Score};
use crate::amounts::{count, duration, with_commas};
use crate::report::{Block, Figure, Report, Table};
use crate::text::escape;

impl Comparison {
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self.scores).expect("a score is always JSON")
    }

    /// The table, and then up to `shown` mistakes of each BASIC player.
    pub fn report(&self, shown: usize) -> Report {
        let survival = self.scores.iter().find_map(|score| score.survival.as_ref());
        let measures: &[&str] =
            if survival.is_some() { &["Mean loss", "Survives"] } else { &["Excess moves"] };
        let headings = [&["Player", "Positions", "Legal", "Optimal"], measures, &["CPC time", "Native time"]];
        let mut blocks =
            vec![Block::Table(Table::new(&headings.concat(), self.scores.iter().map(Score::cells)))];
        blocks.extend(survival.into_iter().flat_map(|survival| {
            let (games, rows, most) = (survival.lines.len(), survival.rows, survival.max_lines);
            [
                "Mean loss: how far a move scores below the native one, in points of evaluation.".to_owned(),
                format!("Survives: the mean lines of {games} games, which end above {rows} rows or at {most} lines."),
            ]
            .map(Block::Text)
        }));
        for score in &self.scores[..self.scores.len() - 1] {
            blocks.push(Block::Heading(escape(&score.program).into_owned()));
            blocks.extend(score.remarks(shown).into_iter().map(Block::Text));
            blocks
                .extend((1..).zip(score.worst_first()).take(shown).map(|(number, made)| made.figure(number)));
        }
        Report { title: self.title.to_owned(), blocks }
    }
}

impl Score {
    /// Its row of the table.
    fn cells(&self) -> Vec<String> {
        let number = |number: usize| with_commas(number as u64);
        let counts = [self.positions, self.positions - self.illegal, self.optimal].map(number);
        let measures = match &self.survival {
            Some(survival) => vec![
                self.mean_loss.map_or_else(|| "-".to_owned(), |loss| format!("{loss:.2}")),
                format!("{:.0} ± {:.0}", survival.mean, survival.standard_error),
            ],
            None => vec![number(self.excess_moves)],
        };
        let cpc_time = if self.cpc_seconds > 0.0 { duration(self.cpc_seconds) } else { "-".to_owned() };
        let times = [cpc_time, duration(self.native_seconds)];
        [&[escape(&self.program).into_owned()][..], &counts, &measures, &times].concat()
    }

    /// The mistakes in their order, except that those with a measured loss go by its size.
    fn worst_first(&self) -> Vec<&Mistake> {
        let mut mistakes: Vec<_> = self.mistakes.iter().collect();
        let loss = |made: &Mistake| made.fault.loss.unwrap_or(f64::MAX);
        mistakes.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
        mistakes
    }

    /// What there is to say before so many of its mistakes are drawn.
    fn remarks(&self, shown: usize) -> Vec<String> {
        let games = self.games.iter().flat_map(|results| {
            let (wins, draws) = (count(results.wins, "win"), count(results.draws, "draw"));
            let (games, losses) = (count(results.games, "game"), count(results.losses, "loss"));
            [
                format!("It played {games}: {wins}, {draws} and {losses}."),
                "Its CPC time is that of the whole games, with their drawing and pauses.".to_owned(),
            ]
        });
        let (mistakes, positions) =
            (count(self.mistakes.len(), "mistake"), count(self.positions, "position"));
        let mistakes = match self.mistakes.len() {
            made if made > shown => {
                format!("It made {mistakes} in {positions}, and this report draws {shown}.")
            }
            _ => format!("It made {mistakes} in {positions}."),
        };
        games.chain([mistakes]).collect()
    }
}

impl Mistake {
    fn figure(&self, number: usize) -> Block {
        Block::Figure(Figure {
            caption: format!("Mistake {number}: {}", self.fault.reason),
            diagrams: self.diagrams.iter().chain(&self.fault.outcome).cloned().collect(),
            note: self.fault.punishment.clone(),
            replay: Vec::new(),
        })
    }
}

//! A comparison as JSON and as text, and the wording that the text and the web page share.

use super::Comparison;
use super::score::Score;
use crate::amounts::{count, duration, with_commas};
use crate::drawing::gallery;
use crate::text::escape;

pub(super) const HEADINGS: [&str; 7] =
    ["Player", "Positions", "Legal", "Optimal", "Excess moves", "CPC time", "Native time"];

impl Score {
    /// The player's name, on one line and with no control characters.
    pub(super) fn name(&self) -> String {
        escape(&self.program).into_owned()
    }

    /// Its row of the table.
    pub(super) fn cells(&self) -> [String; 7] {
        let number = |number: usize| with_commas(number as u64);
        [
            self.name(),
            number(self.positions),
            number(self.positions - self.illegal),
            number(self.optimal),
            number(self.excess_moves),
            if self.cpc_seconds > 0.0 { duration(self.cpc_seconds) } else { "-".to_owned() },
            duration(self.native_seconds),
        ]
    }

    /// What there is to say before so many of its mistakes are drawn.
    pub(super) fn remarks(&self, shown: usize) -> Vec<String> {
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
                format!("It made {mistakes} in {positions}; --show N draws more than {shown}.")
            }
            _ => format!("It made {mistakes} in {positions}."),
        };
        games.chain([mistakes]).collect()
    }
}

impl Comparison {
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self.scores).expect("a score is always JSON")
    }

    /// The table, and then up to `shown` mistakes of each BASIC player.
    pub fn text(&self, shown: usize) -> String {
        let mut paragraphs = vec![self.title.to_owned(), self.table()];
        for score in self.basic_scores() {
            paragraphs.push(format!("{}\n{}", score.name(), score.remarks(shown).join("\n")));
            for (number, mistake) in (1..).zip(&score.mistakes).take(shown) {
                paragraphs.push(format!(
                    "Mistake {number}: {}\n{}",
                    mistake.reason,
                    gallery(&mistake.pictures)
                ));
            }
        }
        paragraphs.join("\n\n")
    }

    pub(super) fn basic_scores(&self) -> &[Score] {
        self.scores.split_last().map_or(&[], |(_native, basic)| basic)
    }

    fn table(&self) -> String {
        let rows: Vec<_> =
            [HEADINGS.map(str::to_owned)].into_iter().chain(self.scores.iter().map(Score::cells)).collect();
        let cell = |(column, text): (usize, &String)| {
            let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
            if column == 0 { format!("{text:<width$}") } else { format!("  {text:>width$}") }
        };
        rows.iter()
            .map(|row| row.iter().enumerate().map(cell).collect::<String>())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

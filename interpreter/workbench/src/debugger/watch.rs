//! A variable, an array or an element that stops the program when it changes.

use std::fmt;

use locobas_basic::Interpreter;
use locobas_basic::inspect::{Value, Variable};

pub(super) struct Watch {
    /// As the interpreter spells names.
    name: String,
    /// Those of one element. With none, the watch is on all that has the name.
    subscripts: Vec<u16>,
    seen: Vec<Variable>,
}

impl Watch {
    /// Reads `score`, `name$`, `board()` or `board(2,1)`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.replace(' ', "").to_ascii_lowercase();
        let (name, subscripts) = match text.split_once('(') {
            Some((name, rest)) => (name, rest.strip_suffix(')')?),
            None => (&text[..], ""),
        };
        let letters = name.strip_suffix(['$', '%', '!']).unwrap_or(name);
        let is_name = letters.starts_with(|first: char| first.is_ascii_alphabetic())
            && letters.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '.');
        let subscripts =
            subscripts.split_terminator(',').map(|it| it.parse::<u16>().ok()).collect::<Option<_>>()?;
        is_name.then(|| Self { name: name.trim_end_matches('!').into(), subscripts, seen: Vec::new() })
    }

    /// After DEFINT, a program says `n` for what is listed as `n%`.
    pub(super) fn covers(&self, name: &str) -> bool {
        name == self.name || name.strip_suffix('%') == Some(&self.name)
    }

    /// Looks again, and says what has changed since the last look.
    pub(super) fn look(&mut self, interpreter: &Interpreter) -> Option<String> {
        let now = interpreter.variables(|name| self.covers(name));
        let before = std::mem::replace(&mut self.seen, now);
        self.seen.iter().find_map(|variable| {
            let old = before.iter().find(|old| (&old.name, &old.sizes) == (&variable.name, &variable.sizes));
            self.indexes(variable).find_map(|index| {
                let new = &variable.values[index];
                let unset =
                    if let Value::Text(_) = new { Value::Text(Vec::new()) } else { Value::Number(0.0) };
                let old = old.map_or(&unset, |old| &old.values[index]);
                (old != new).then(|| format!("{} from {old} to {new}", variable.name_of(index)))
            })
        })
    }

    /// Which of a variable's values are watched.
    fn indexes(&self, variable: &Variable) -> std::ops::Range<usize> {
        let pairs = self.subscripts.iter().zip(&variable.sizes);
        if self.subscripts.is_empty() {
            0..variable.values.len()
        } else if self.subscripts.len() == variable.sizes.len() && pairs.clone().all(|(at, size)| at < size) {
            let index =
                pairs.rev().fold(0, |index, (&at, &size)| index * usize::from(size) + usize::from(at));
            index..index + 1
        } else {
            0..0
        }
    }
}

impl fmt::Display for Watch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subscripts: Vec<_> = self.subscripts.iter().map(u16::to_string).collect();
        match subscripts.join(",") {
            list if list.is_empty() => formatter.write_str(&self.name),
            list => write!(formatter, "{}({list})", self.name),
        }
    }
}

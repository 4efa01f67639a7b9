//! How a `|COMMAND` is written. Its row states the arguments once, and everything else reads them from here.

use std::ops::RangeInclusive;

/// What the manual says of an installed command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// The name in capitals, without the bar.
    pub name: &'static str,
    /// The arguments as a manual shows them. See [`Command::arguments`](crate::extension::Command::arguments).
    pub arguments: &'static str,
    /// A sentence or two.
    pub help: &'static str,
    /// Whether a wrong number of arguments is certain to be an error.
    pub(crate) checked: bool,
}

/// One argument of a command, as its row states it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Formal {
    /// The argument as the row spells it, such as `@rows$(first)`.
    text: &'static str,
    optional: bool,
    repeats: bool,
}

impl Formal {
    /// Whether the argument must be a variable, written with `@`.
    pub(crate) fn is_variable(self) -> bool {
        self.text.starts_with('@')
    }

    pub(crate) fn accepts(self, is_string: bool) -> bool {
        self.text.split('|').any(|choice| choice.contains('$') == is_string)
    }
}

impl Description {
    /// The whole command as a manual shows it, such as `|DIR[,pattern$]`.
    pub fn usage(&self) -> String {
        let Self { name, arguments, .. } = self;
        match arguments.strip_prefix('[') {
            _ if arguments.is_empty() => format!("|{name}"),
            Some(optional) => format!("|{name}[,{}", optional.trim_start_matches(',')),
            None => format!("|{name},{arguments}"),
        }
    }

    /// The least and the most arguments that the command takes.
    pub fn arity(&self) -> RangeInclusive<usize> {
        let required = self.formals().filter(|formal| !formal.optional).count();
        let repeats = self.formals().any(|formal| formal.repeats);
        required..=if repeats { usize::MAX } else { self.formals().count() }
    }

    /// What the argument at `index` should be.
    pub(crate) fn formal(&self, index: usize) -> Option<Formal> {
        self.formals().nth(index).or_else(|| self.formals().last().filter(|last| last.repeats))
    }

    fn formals(&self) -> impl Iterator<Item = Formal> {
        let (arguments, mut depth) = (self.arguments, 0);
        // A comma between the subscripts of an array does not end the argument.
        let pieces = arguments.split(move |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        });
        let mut bracket_seen = false;
        pieces.filter_map(move |piece| {
            let optional = bracket_seen || piece.starts_with('[');
            bracket_seen |= piece.contains('[');
            let text = piece.trim_matches(['[', ']', '.', ' ']);
            (!text.is_empty()).then_some(Formal { text, optional, repeats: piece.contains("...") })
        })
    }
}

/// The index of the command with this name. A later command hides an earlier one.
pub(crate) fn find(commands: &[Description], name: &str) -> Option<usize> {
    commands.iter().rposition(|command| command.name.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usage_and_arity_follow_the_arguments_of_the_row() {
        for (arguments, usage, arity) in [
            ("", "|X", 0..=0),
            ("[pattern$]", "|X[,pattern$]", 0..=1),
            ("board$,@square[,@value]", "|X,board$,@square[,@value]", 2..=3),
            ("@grid(0,0),n[,a[,b]]", "|X,@grid(0,0),n[,a[,b]]", 2..=4),
            ("first[,more...]", "|X,first[,more...]", 1..=usize::MAX),
        ] {
            let command = Description { name: "X", arguments, help: "", checked: true };
            assert_eq!((&command.usage()[..], command.arity()), (usage, arity));
        }
    }
}

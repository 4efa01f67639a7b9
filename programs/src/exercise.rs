//! An exercise, which is one Markdown file. It is taken apart while the crate is compiled.

/// A task, its hints, and what it takes to start it and to mark it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// A few words.
    pub title: &'static str,
    /// What the pupil is to do, in Markdown that also reads well as plain text.
    pub task: &'static str,
    /// The listing from which the pupil starts.
    pub start: &'static str,
    /// The model answer.
    pub answer: &'static str,
    /// The case file that marks it.
    pub cases: &'static str,
    pub(crate) hints: &'static str,
}

impl Exercise {
    /// A section that the file lacks is empty.
    pub(crate) const fn read(file: &'static str) -> Self {
        let (title, rest) = split(split(file, "# ").1, "\n");
        let (task, rest) = split(rest, "\n## Hints\n");
        Self {
            title,
            task: task.trim_ascii(),
            start: block(rest, "\n## Start\n"),
            answer: block(rest, "\n## Answer\n"),
            cases: block(rest, "\n## Cases\n"),
            hints: split(rest, "\n## ").0,
        }
    }

    /// The hints, in Markdown. Each gives away more than the last.
    pub fn hints(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.hints.split("\n- ").skip(1).map(str::trim)
    }
}

/// The lines of the first fenced block after a heading.
const fn block(file: &'static str, heading: &str) -> &'static str {
    let fenced = split(split(file, heading).1, "```").1;
    split(split(fenced, "\n").1, "```").0
}

/// What comes before and after the first `mark`, as `str::split_once` would give if it could run this early.
const fn split(text: &'static str, mark: &str) -> (&'static str, &'static str) {
    let (bytes, mark) = (text.as_bytes(), mark.as_bytes());
    let (mut start, mut matched) = (0, 0);
    while start + matched < bytes.len() {
        if bytes[start + matched] != mark[matched] {
            (start, matched) = (start + 1, 0);
        } else if matched + 1 < mark.len() {
            matched += 1;
        } else {
            return (text.split_at(start).0, text.split_at(start + mark.len()).1);
        }
    }
    (text, "")
}

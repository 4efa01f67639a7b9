//! Progress on standard error: a bar on a terminal, and elsewhere a line now and then.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::output;

/// Work that is over sooner shows nothing.
const QUIET_START: Duration = Duration::from_millis(300);
const BETWEEN_LINES: Duration = Duration::from_secs(10);
const BETWEEN_BARS: Duration = Duration::from_millis(100);

/// The progress of one piece of work. Dropping it clears the bar.
pub(crate) struct Progress {
    bar: Option<ProgressBar>,
    due: Instant,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { bar: None, due: Instant::now() + QUIET_START }
    }

    /// Says what is going on and, if that is known, what fraction is done. It is cheap to call often.
    pub(crate) fn show(&mut self, label: impl FnOnce() -> String, fraction: Option<f32>) {
        if Instant::now() < self.due {
            return;
        }
        let (label, percent) = (label(), fraction.map(|fraction| (fraction * 100.0) as u64));
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(100));
        if bar.is_hidden() {
            output::note(percent.map_or_else(|| label.clone(), |percent| format!("{label}: {percent}%")));
            self.due = Instant::now() + BETWEEN_LINES;
        } else {
            let template =
                if percent.is_some() { "{msg} {wide_bar} {percent:>3}%" } else { "{spinner} {msg}" };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is well formed"));
            bar.set_position(percent.unwrap_or(0));
            bar.set_message(output::escape(&label).into_owned());
            bar.tick();
            self.due = Instant::now() + BETWEEN_BARS;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

//! Why a problem was refused, or a search given up.

/// What can go wrong. A problem that has no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input describes nothing possible. The text says why.
    #[error("{0}")]
    Invalid(String),
    /// The search needs more memory than it was allowed.
    #[error("the search went over its memory limit of {} MB", limit.div_ceil(1 << 20))]
    OutOfMemory {
        /// The limit in bytes.
        limit: usize,
    },
    /// The search expanded more states than it was allowed.
    #[error("the search went over its limit of {limit} expanded states")]
    TooManyStates {
        /// The limit.
        limit: u64,
    },
}

/// Returns [`Error::Invalid`] with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::Error::Invalid(format!($($cause)*)))
    };
}
pub(crate) use refuse;

/// Input quoted for a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

//! Text to tokens, tokens to text, and tokens to a tree.

pub(crate) mod keywords;
pub(crate) mod token;

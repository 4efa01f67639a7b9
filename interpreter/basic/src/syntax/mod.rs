//! Text to tokens, tokens to text, and tokens to a tree.

pub(crate) mod keywords;
pub(crate) mod token;
pub(crate) mod list;
pub(crate) mod tokenise;

#[cfg(test)]
pub(crate) mod tests;

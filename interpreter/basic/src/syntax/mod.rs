//! Text to tokens, tokens to text, and tokens to a tree.

pub(crate) mod keywords;
pub(crate) mod list;
mod outline;
pub(crate) mod parse;
pub(crate) mod scan;
pub(crate) mod token;
pub(crate) mod tokenise;
pub(crate) mod tree;

#[cfg(test)]
pub(crate) mod tests;

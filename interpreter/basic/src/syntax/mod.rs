//! Text to tokens, tokens to text, and tokens to a tree.

//! Openings from which a match is fair.

/// Every position of six or seven stones that scores 0 in Pascal Pons's test sets.
const OPENINGS: &str = "
    123354 151225 153266 165132 167173 167641 172467 174763 211635 216634 222532 267675 326222 327365
    337241 367223 367611 372133 377724 445712 467355 512455 523477 527376 556717 577174 611516 715314
    744724 757153 757555 3466653 3615533 3754574 4337162 4644446 5117663 5277365 5517523 5715426
    5734715 6121373 6154477 6177214 6251723 6622474 7115465 7123611 7167717";

/// Short openings that are drawn with best play. No two are the same position or mirror images.
pub fn drawn_openings() -> impl Iterator<Item = &'static str> {
    OPENINGS.split_whitespace()
}

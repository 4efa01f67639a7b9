//! Pairs each FOR with its NEXT and each WHILE with its WEND, by their places in the text, as brackets pair.

use super::spans::Span;
use crate::syntax::keywords::Keyword;
use crate::syntax::scan::Tokens;
use crate::syntax::token::Token;
use crate::syntax::tree::Reference;

/// A WEND, or one of the loops that a NEXT closes.
pub(super) struct Closing {
    pub(super) node: usize,
    pub(super) opening: Option<usize>,
    pub(super) counter: Option<Reference>,
}

pub(super) struct Pairs {
    /// For each statement, those at the other ends of its loops.
    pub(super) partners: Vec<Vec<usize>>,
    /// For each statement, the start of the innermost loop whose body holds it.
    pub(super) enclosing: Vec<Option<usize>>,
    pub(super) closings: Vec<Closing>,
    pub(super) unclosed: Vec<usize>,
}

impl Pairs {
    pub(super) fn of(code: Tokens<'_>, spans: impl ExactSizeIterator<Item = Span>) -> Self {
        let (mut fors, mut whiles, mut closings) = (Vec::new(), Vec::new(), Vec::new());
        let mut partners = vec![Vec::new(); spans.len()];
        for (node, span) in spans.enumerate() {
            match code.token(span.at).0 {
                Token::Keyword(Keyword::For) => fors.push(node),
                Token::Keyword(Keyword::While) => whiles.push(node),
                Token::Keyword(Keyword::Wend) => {
                    closings.push(Closing { node, opening: whiles.pop(), counter: None })
                }
                Token::Keyword(Keyword::Next) => {
                    let items = code.next_items(span.at).into_iter();
                    closings.extend(items.map(|next| Closing {
                        node,
                        opening: fors.pop(),
                        counter: next.counter,
                    }));
                }
                _ => {}
            }
        }
        for closing in &closings {
            if let Some(opening) = closing.opening {
                partners[opening].push(closing.node);
                partners[closing.node].push(opening);
            }
        }
        let (mut open, mut enclosing) = (Vec::<usize>::new(), Vec::new());
        for (node, ends) in partners.iter().enumerate() {
            while open.pop_if(|&mut opening| partners[opening][0] <= node).is_some() {}
            enclosing.push(open.last().copied());
            open.extend(ends.first().is_some_and(|&closing| closing > node).then_some(node));
        }
        Self { partners, enclosing, closings, unclosed: [fors, whiles].concat() }
    }
}

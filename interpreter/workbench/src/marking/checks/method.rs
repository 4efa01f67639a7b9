//! Checks of method: which keywords and `|COMMAND`s a listing has.

use anyhow::ensure;
use locobas_basic::{Program, WORDS};

/// What `--record` asks of a pupil if the model has it. These make a program's structure.
const STRUCTURE: [&str; 10] = ["IF", "FOR", "WHILE", "GOSUB", "FN", "DIM", "READ", "AFTER", "EVERY", "SOUND"];

/// A keyword, or several of which any will do, as in `FOR/WHILE`. Each may have more than one word.
pub(super) struct Term(Vec<String>);

impl Term {
    /// The line in which the program first has one of the keywords, and which that is.
    fn find(&self, words: &[(u16, String)]) -> Option<(u16, &str)> {
        self.0.iter().find_map(|keyword| {
            let wanted: Vec<_> = keyword.split(' ').collect();
            let is_it = |run: &&[(u16, String)]| run.iter().map(|(_, word)| word).eq(&wanted);
            Some((words.windows(wanted.len()).find(is_it)?[0].0, keyword.as_str()))
        })
    }
}

/// Reads keywords with spaces, commas or line ends between them. `LINE INPUT` and the like are one keyword.
pub(super) fn parse(text: &str) -> anyhow::Result<Vec<Term>> {
    let text = text.to_uppercase().replace("GO TO", "GOTO").replace("GO SUB", "GOSUB").replace('?', "PRINT");
    let mut terms = Vec::new();
    for item in text.split(['\n', ',']) {
        let mut phrases: Vec<String> = Vec::new();
        for word in item.split_whitespace() {
            match phrases.last_mut() {
                Some(phrase) if continues(phrase, word) => *phrase = format!("{phrase} {word}"),
                _ => phrases.push(word.to_owned()),
            }
        }
        for phrase in phrases {
            let keywords: Vec<_> = if phrase == "/" { vec!["/"] } else { phrase.split('/').collect() };
            for word in keywords.iter().flat_map(|keyword| keyword.split(' ')) {
                let is_known = WORDS.iter().any(|known| known.spelling.split(' ').any(|part| part == word));
                ensure!(is_known || is_command(word), "`{word}` is neither a keyword nor a |COMMAND");
            }
            terms.push(Term(keywords.into_iter().map(String::from).collect()));
        }
    }
    Ok(terms)
}

fn is_command(word: &str) -> bool {
    word.len() > 1 && word.starts_with('|')
}

/// Whether the manual has a form that starts with the end of `phrase` and goes on with the start of `word`.
fn continues(phrase: &str, word: &str) -> bool {
    let (end, start) = (phrase.rsplit('/').next().unwrap_or(phrase), word.split('/').next().unwrap_or(word));
    let opening = format!("{end} {start}");
    let mut forms = WORDS.iter().flat_map(|word| word.syntax.lines());
    !start.is_empty()
        && forms.any(|form| {
            form.strip_prefix(&opening)
                .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_uppercase()))
        })
}

pub(super) fn unused(terms: &[Term], program: &Program) -> Option<String> {
    let words = program.words();
    let missing = terms.iter().find(|term| term.find(&words).is_none())?;
    Some(format!("the listing has no {}", missing.0.join(" or ")))
}

pub(super) fn forbidden(terms: &[Term], program: &Program) -> Option<String> {
    let words = program.words();
    let (line, keyword) = terms.iter().find_map(|term| term.find(&words))?;
    Some(format!("line {line} has {keyword}"))
}

/// The keywords of structure and the `|COMMAND`s in a program or, if it has none, all its keywords.
pub(super) fn notable(program: &Program) -> Vec<String> {
    let mut words: Vec<_> = program.words().into_iter().map(|(_, word)| word).collect();
    words.sort();
    words.dedup();
    let is_notable = |word: &String| STRUCTURE.contains(&word.as_str()) || is_command(word);
    if words.iter().any(is_notable) {
        words.retain(is_notable);
    }
    words
}

#[cfg(test)]
mod tests {
    use locobas_basic::Listing;

    use super::*;

    fn has(listing: &str, keywords: &str) -> bool {
        unused(&parse(keywords).unwrap(), &Listing::read(listing.as_bytes()).unwrap().program).is_none()
    }

    #[test]
    fn comments_strings_data_and_names_are_not_keywords() {
        let listing = "10 REM FOR\n20 ?\"FOR |CAT\":format=1 'FOR\n30 DATA FOR";
        assert!(!has(listing, "FOR") && !has(listing, "|CAT"));
        assert!(has(listing, "print, rem data"));
    }

    #[test]
    fn a_keyword_may_have_several_words_or_alternatives() {
        assert!(has("10 LINE INPUT a$:WHILE 0:WEND:|ai.step", "LINE INPUT FOR/WHILE |AI.STEP"));
        assert!(has("10 DEF FNa=1 MOD 2/3:ON ERROR GOTO 0", "DEF FN MOD / ON ERROR"));
        let forbids = parse("LINE INPUT").unwrap();
        assert_eq!(forbidden(&forbids, &Listing::read(b"10 INPUT a").unwrap().program), None);
    }

    #[test]
    fn then_or_else_with_a_line_number_is_a_goto() {
        assert!(has("10 IF a THEN 10", "GOTO") && has("10 IF a THEN END ELSE 10", "GO TO"));
        assert!(!has("10 IF a THEN GOSUB 10 ELSE RESTORE 10", "GOTO"));
    }

    #[test]
    fn a_word_that_no_listing_could_have_is_refused() {
        assert!(parse("FRO").is_err() && parse("FOR/").is_err() && parse("|").is_err());
    }
}

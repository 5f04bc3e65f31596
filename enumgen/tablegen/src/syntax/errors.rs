//! Saying what the grammar expected, in the user's words.

use enumgen_support::Error;
use pest::error::{ErrorVariant, InputLocation};

use super::{Parser, Rule};
use crate::lex::{Place, kind};

const KEYWORDS: [&str; 13] = [
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
];

impl Parser<'_> {
    pub(super) fn explain(&self, error: &pest::error::Error<Rule>) -> Error {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let token = self.base + offset as u32;
        let rules = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
            ErrorVariant::CustomError { .. } => &[],
        };
        let report = |message: String| self.tokens.error(Place::token(token), message);
        if rules.contains(&Rule::too_deep) {
            return report("statements nest deeper than the limit of 1000".into());
        }
        // Wherever a `foreach` could stand so could any statement, and likewise in a body.
        let start = [(Rule::foreach, "a statement"), (Rule::let_field, "a field, `let`")]
            .into_iter()
            .find_map(|(rule, description)| rules.contains(&rule).then_some(description));
        let mut expected: Vec<&str> = start.into_iter().collect();
        let implied = |rule: &&Rule| start.is_some() && **rule == Rule::type_name;
        for description in
            rules.iter().filter(|rule| !implied(rule)).filter_map(|&rule| describe(rule))
        {
            if !expected.contains(&description) {
                expected.push(description);
            }
        }
        let expected = match expected.split_last() {
            None => "a statement".to_owned(),
            Some((only, [])) => (*only).to_owned(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
        };
        let found = match self.tokens.kind(token) {
            0 => "the end of the file".to_owned(),
            kind::CODE => "a code block".to_owned(),
            _ => format!("`{}`", self.tokens.text(token)),
        };
        let error = report(format!("expected {expected}, found {found}"));
        match (start, self.tokens.kind(token)) {
            (Some(_), kind::NAME) => error.suggest(self.tokens.text(token), KEYWORDS),
            (Some(_), b';') => error.help("remove it: a body in braces takes no semicolon"),
            _ => error,
        }
    }
}

fn describe(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::leaf | Rule::compound | Rule::atom | Rule::range | Rule::ranges | Rule::dag_part => {
            "a value"
        }
        Rule::name | Rule::object_name | Rule::outer_let => "a name",
        Rule::parent | Rule::parents | Rule::parent_outline => "a class",
        Rule::type_name => "a type",
        Rule::block => "a statement",
        Rule::body => "`;` or `{`",
        Rule::then => "`then`",
        Rule::keyword_in => "`in`",
        Rule::semicolon => "`;`",
        Rule::colon => "`:`",
        Rule::comma => "`,`",
        Rule::equals => "`=`",
        Rule::open_paren => "`(`",
        Rule::open_brace => "`{`",
        Rule::close_paren => "`)`",
        Rule::close_bracket => "`]`",
        Rule::close_brace => "`}`",
        Rule::close_angle => "`>`",
        _ => return None,
    })
}

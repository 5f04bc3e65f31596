//! Errors that read like rustc's.

use std::path::Path;
use std::{fmt, io};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::Span;

/// Messages quote the user's text, which can be of any length.
const LONGEST_MESSAGE: usize = 600;

/// A result whose error is a diagnostic.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what may fix it.
///
/// `Debug` prints the same text as `Display`, so `?` and `unwrap` in a build script show the
/// whole diagnostic.
#[derive(Clone)]
pub struct Error(Box<Diagnostic>);

#[derive(Clone)]
struct Diagnostic {
    message: String,
    span: Option<Span>,
    remarks: Vec<Remark>,
}

#[derive(Clone)]
struct Remark {
    level: Level<'static>,
    message: String,
    span: Option<Span>,
}

impl Error {
    /// An error that has no place in a file. [`Span::error`] makes one that has.
    pub fn new(message: impl Into<String>) -> Self {
        let message = shortened(message.into());
        Self(Box::new(Diagnostic { message, span: None, remarks: Vec::new() }))
    }

    /// A failure to `verb` the file at `path`.
    pub fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        Self::new(format!("cannot {verb} `{}`: {cause}", path.display()))
    }

    /// Points the error at `span`.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Puts what was being attempted in front of the message.
    #[must_use]
    pub fn context(mut self, attempt: impl fmt::Display) -> Self {
        self.0.message = shortened(format!("{attempt}: {}", self.0.message));
        self
    }

    /// Adds a fact that explains the error.
    #[must_use]
    pub fn note(self, message: impl Into<String>) -> Self {
        self.remark(Level::NOTE, message.into(), None)
    }

    /// Adds another place that has a part in the error.
    #[must_use]
    pub fn note_at(self, span: Span, message: impl Into<String>) -> Self {
        self.remark(Level::NOTE, message.into(), Some(span))
    }

    /// Adds a way out.
    #[must_use]
    pub fn help(self, message: impl Into<String>) -> Self {
        self.remark(Level::HELP, message.into(), None)
    }

    /// Suggests the one of `known` that `name` is most likely a misspelling of, if any is close.
    #[must_use]
    pub fn suggest<S: AsRef<str>>(self, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let name = name.to_lowercase();
        let tolerance = (name.len() / 3).clamp(1, 4);
        let closest = known
            .into_iter()
            // Comparing takes the product of the lengths.
            .filter(|known| {
                name.len() <= 200 && known.as_ref().len().abs_diff(name.len()) <= tolerance
            })
            .map(|known| {
                let known = known.as_ref();
                (strsim::osa_distance(&name, &known.to_lowercase()), known.to_owned())
            })
            .filter(|(distance, _)| *distance <= tolerance)
            .min();
        match closest {
            Some((_, known)) => self.help(format!("did you mean `{known}`?")),
            None => self,
        }
    }

    /// The first line, without `error:`.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where the error is.
    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// The whole diagnostic, with or without terminal colours.
    pub fn render(&self, color: bool) -> String {
        let Diagnostic { message, span, remarks } = &*self.0;
        let title = Group::with_title(Level::ERROR.primary_title(printable(message)));
        let mut groups = vec![title.elements(span.iter().map(snippet))];
        for Remark { level, message, span } in remarks {
            let (level, message) = (level.clone(), printable(message));
            let group = match span {
                Some(span) => Some(level.secondary_title(message).element(snippet(span))),
                None => groups.pop().map(|last| last.element(level.message(message))),
            };
            groups.extend(group);
        }
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        // The renderer replaces the other control codes in a source line, but not these.
        renderer.render(&groups).replace(|code| matches!(code, '\u{80}'..='\u{9f}'), "\u{fffd}")
    }

    fn remark(mut self, level: Level<'static>, message: String, span: Option<Span>) -> Self {
        self.0.remarks.push(Remark { level, message: shortened(message), span });
        self
    }
}

/// `text` with an escape in place of each character that a terminal or editor would act on.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

fn snippet(span: &Span) -> Snippet<'_, Annotation<'_>> {
    let (line, covered) = span.first_line();
    Snippet::source(line)
        .line_start(span.line())
        .path(printable(&span.source().path().to_string_lossy()))
        .annotation(AnnotationKind::Primary.span(covered))
}

fn shortened(mut message: String) -> String {
    if let Some((cut, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
        message.replace_range(cut.., "...");
        message.shrink_to_fit();
    }
    message
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

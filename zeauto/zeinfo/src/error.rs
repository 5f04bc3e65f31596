//! Why reading or writing failed.

use std::fmt;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where.
///
/// `Debug` prints the same text as `Display`, so `?` in `main` and `unwrap` show it.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    device: Option<String>,
    path: Option<String>,
    position: Option<(usize, usize)>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file is a damaged binary, or is neither a binary nor text.
    Unreadable,
    /// The binary is sound but has no `.ze_info`, as when its module has no kernels.
    NoSection,
    /// The text passes a [limit](crate::Limits), or uses a part of YAML that zeInfo lacks.
    Refused,
    /// The text is not YAML, or not a document of the expected type.
    Invalid,
    /// The value has no form in zeInfo's YAML.
    Unwritable,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without where.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The device whose section has the fault, if the file names it.
    pub fn device(&self) -> Option<&str> {
        self.0.device.as_deref()
    }

    /// The key at fault, such as `kernels[3].execution_env.simd_size`.
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_deref()
    }

    /// The line and column in the section's text, counting from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.position
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { kind, message, device: None, path: None, position: None }))
    }

    pub(crate) fn on(mut self, device: &Option<String>) -> Self {
        self.0.device.clone_from(device);
        self
    }

    /// Points at the character that follows `before`.
    pub(crate) fn after(mut self, before: &str) -> Self {
        let line = before.rsplit('\n').next().unwrap_or_default();
        self.0.position = Some((before.matches('\n').count() + 1, line.chars().count() + 1));
        self
    }

    /// yaml_serde gives the path only as part of its message: `path: cause at line 1 column 2`.
    pub(crate) fn from_yaml(cause: &yaml_serde::Error, yaml: &str) -> Self {
        let position = cause.location().map(|at| (at.line(), at.column()));
        let mut text = cause.to_string();
        // For a character that YAML forbids, it gives only a byte offset.
        if let Some((message, offset)) = text.rsplit_once(" at position ")
            && let Some(before) = offset.parse().ok().and_then(|offset| yaml.get(..offset))
        {
            return Self::new(ErrorKind::Invalid, message).after(before);
        }
        if let Some((line, column)) = position {
            text = text.replacen(&format!(" at line {line} column {column}"), "", 1);
        }
        let (mut path, mut message) = match text.split_once(": ") {
            Some((path, message)) if !path.contains(' ') => (Some(path.to_owned()), message),
            _ => (None, &*text),
        };
        for (start, plainly) in [
            ("missing field `", "this required key is missing"),
            ("duplicate field `", "this key appears twice"),
        ] {
            if let Some(key) = message.strip_prefix(start).and_then(|rest| rest.strip_suffix('`')) {
                path = Some(path.map_or(key.to_owned(), |path| format!("{path}.{key}")));
                message = plainly;
            }
        }
        let at_fault = cause.location().and_then(|at| yaml.get(at.index()..));
        if message.starts_with("found") && at_fault.is_some_and(|rest| rest.starts_with('\t')) {
            message = "YAML is indented with spaces, not tabs";
        }
        let mut error = Self::new(ErrorKind::Invalid, message);
        (error.0.path, error.0.position) = (path, position);
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, device, path, position, .. } = &*self.0;
        if let Some(device) = device {
            write!(f, "device {}: ", device.escape_debug())?;
        }
        if let Some(path) = path {
            write!(f, "{}: ", path.escape_debug())?;
        }
        f.write_str(message)?;
        position.map_or(Ok(()), |(line, column)| write!(f, " at line {line} column {column}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(ErrorKind::Unwritable, message)
    }
}

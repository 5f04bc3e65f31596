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
    /// Each step has its `.` or `[`, the first too.
    path: String,
    offset: Option<usize>,
    position: Option<(usize, usize)>,
    key_fault: Option<KeyFault>,
}

/// What a type had against one key of a mapping.
#[derive(Clone, Copy)]
pub(crate) enum KeyFault {
    Missing(&'static str),
    Repeated,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file is damaged or compressed, or is neither a binary nor text.
    Unreadable,
    /// The binary is sound but has no `.ze_info`, as when its module has no kernels.
    NoSection,
    /// The text passes a [limit](crate::Limits), or uses a part of YAML that zeInfo lacks.
    Refused,
    /// The text is not YAML, is not of the expected type, or breaks a rule of the driver.
    Invalid,
    /// The value has no form in zeInfo's YAML, or no place in the binary.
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
        let path = &*self.0.path;
        (!path.is_empty()).then(|| path.strip_prefix('.').unwrap_or(path))
    }

    /// The line and column in the section's text, counting from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.position
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.to_string(),
            device: None,
            path: String::new(),
            offset: None,
            position: None,
            key_fault: None,
        }))
    }

    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn on(mut self, device: &Option<String>) -> Self {
        self.0.device.clone_from(device);
        self
    }

    /// Points at a byte of the text, unless the error already points at one.
    #[cold]
    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Puts `key` in front of the path.
    #[cold]
    pub(crate) fn under(mut self, key: &str) -> Self {
        self.0.path.insert_str(0, &format!(".{key}"));
        self
    }

    /// Puts a list's `index` in front of the path.
    #[cold]
    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.0.path.insert_str(0, &format!("[{index}]"));
        self
    }

    /// Adds to the message.
    pub(crate) fn and(mut self, more: impl fmt::Display) -> Self {
        self.0.message += &more.to_string();
        self
    }

    pub(crate) fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    pub(crate) fn take_key_fault(&mut self) -> Option<KeyFault> {
        self.0.key_fault.take()
    }

    /// Works out the line and column.
    pub(crate) fn located(mut self, text: &str) -> Self {
        locate([&mut self], text);
        self
    }

    /// For an error in text that the caller never saw.
    pub(crate) fn without_position(mut self) -> Self {
        self.0.position = None;
        self
    }

    fn of_key(key: &str, fault: KeyFault, message: &str) -> Self {
        let mut error = Self::invalid(message).under(key);
        error.0.key_fault = Some(fault);
        error
    }
}

/// Works out the line and column of errors that come in the order of `text`, in one pass.
pub(crate) fn locate<'a>(errors: impl IntoIterator<Item = &'a mut Error>, text: &str) {
    let mut characters = text.char_indices().peekable();
    let (mut line, mut column) = (1, 1);
    for error in errors {
        let Some(offset) = error.0.offset else { continue };
        while let Some((at, character)) = characters.next_if(|&(at, _)| at < offset) {
            match character {
                '\r' if text[at..].starts_with("\r\n") => {}
                '\u{feff}' if at == 0 => {}
                '\r' | '\n' => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
        }
        error.0.position = Some((line, column));
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(device) = self.device() {
            write!(f, "device {}: ", device.escape_debug())?;
        }
        if let Some(path) = self.path() {
            write!(f, "{}: ", path.escape_debug())?;
        }
        f.write_str(self.message())?;
        self.position()
            .map_or(Ok(()), |(line, column)| write!(f, " at line {line} column {column}"))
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

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::invalid(message)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::of_key(key, KeyFault::Missing(key), "this required key is missing")
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::of_key(key, KeyFault::Repeated, "this key appears twice")
    }
}

//! A pass over every node of a document, with its path.

use std::fmt::Write;

use crate::Result;
use crate::read::{Collection, Layout, Node, Parser, Scalar};

/// One node, and what leads up to it.
pub(crate) struct Spot<'s, 'a> {
    /// Such as `kernels[0].name`.
    pub(crate) path: &'s str,
    pub(crate) node: Node<'a>,
    /// Its key, unless it is an item or the root.
    pub(super) key: Option<Scalar<'a>>,
    /// The list or mapping that it is in.
    pub(super) parent: Option<&'s Collection>,
    /// Whether the line after its key is indented just as far.
    pub(super) is_level: bool,
}

impl Spot<'_, '_> {
    pub(super) fn start(&self) -> usize {
        self.key.map_or(self.node.start(), |key| key.start)
    }

    /// Where a message about the value should point: at it, or at its key if it is lines long.
    pub(super) fn focus(&self) -> usize {
        match self.node {
            Node::List(it) | Node::Map(it) if it.layout != Layout::Brackets => self.start(),
            node => node.start(),
        }
    }
}

pub(crate) fn walk<'a>(
    parser: &mut Parser<'a>,
    visit: &mut impl FnMut(&Spot<'_, 'a>),
) -> Result<()> {
    node(parser, &mut String::new(), None, None, visit)
}

fn node<'a>(
    parser: &mut Parser<'a>,
    path: &mut String,
    key: Option<Scalar<'a>>,
    parent: Option<&Collection>,
    visit: &mut impl FnMut(&Spot<'_, 'a>),
) -> Result<()> {
    let is_level = parser.is_level_with_key();
    let mut opened = parser.node()?;
    visit(&Spot { path, node: opened, key, parent, is_level });
    let length = path.len();
    match &mut opened {
        Node::Scalar(_) => {}
        Node::List(list) => {
            while parser.next_item(list)? {
                // Writing to a string cannot fail.
                let _ = write!(path, "[{}]", list.count - 1);
                node(parser, path, None, Some(list), visit)?;
                path.truncate(length);
            }
        }
        Node::Map(map) => {
            while let Some(key) = parser.next_key(map)? {
                path.extend([if length == 0 { "" } else { "." }, &key.text()?]);
                node(parser, path, Some(key), Some(map), visit)?;
                path.truncate(length);
            }
        }
    }
    Ok(())
}

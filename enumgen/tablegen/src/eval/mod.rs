//! From syntax to records.
//!
//! A statement only declares names. Each expression in it becomes a [`Thunk`], which is lowered to a
//! typed value when first forced. A value then passes through stages, each a thunk again: a
//! subclass substitutes template arguments, a loop or `defm` its variables, and last the def
//! substitutes its own fields. Full evaluation is nothing more than forcing every thunk in order.

mod budget;
mod cond;
mod convert;
mod demand;
mod fault;
mod fold;
mod lower;
mod record;
mod resolve;
mod scope;
mod statement;
mod thunk;

use std::cell::{Cell, RefCell};

use bumpalo::Bump;
use enumgen_support::{Limits, Span};
use rustc_hash::FxHashMap;

use self::cond::Speculation;
use self::demand::Postponed;
pub(crate) use self::fault::{Fault, Outcome};
use self::record::InstanceKey;
pub(crate) use self::record::{Class, Def, Field, Kind, Shape};
use self::scope::{Context, Global, Locals};
use self::statement::{Defset, Multiclass};
use self::thunk::Thunk;
use crate::Demand;
use crate::lex::{Place, Tokens};
use crate::syntax::RecordParser;
use crate::value::{Operation, Type};

type Table<'a, T> = RefCell<FxHashMap<&'a str, T>>;

pub(crate) struct Evaluator<'a> {
    pub(crate) tokens: &'a Tokens,
    pub(crate) limits: Limits,
    arena: &'a Bump,
    parser: RefCell<RecordParser<'a>>,
    /// The classes whose records must all be found.
    watched: &'a [&'a str],
    /// Whether thunks are forced as they are made.
    eager: Cell<bool>,

    pub(crate) classes: Table<'a, &'a Class<'a>>,
    /// The same, in the order of declaration.
    pub(crate) class_list: RefCell<Vec<&'a Class<'a>>>,
    multiclasses: Table<'a, Multiclass<'a>>,
    aliases: Table<'a, (Type<'a>, Place)>,
    globals: Table<'a, Global<'a>>,
    locals: RefCell<Locals<'a>>,
    /// Every def so far, anonymous ones too.
    pub(crate) defs: RefCell<Vec<&'a Def<'a>>>,
    instances: RefCell<FxHashMap<InstanceKey<'a, 'a>, &'a Def<'a>>>,
    pending_instances: RefCell<FxHashMap<InstanceKey<'a, 'a>, &'a Operation<'a>>>,
    defsets: RefCell<Vec<Defset<'a>>>,
    /// Where each field is, for the records that have too many to search.
    field_index: RefCell<FxHashMap<(*const Shape<'a>, &'a str), usize>>,
    /// What demand has put off, in the order in which full evaluation takes it.
    postponed: RefCell<Vec<Postponed<'a>>>,
    patterns: Table<'a, regex_lite::Regex>,
    /// What `dump` statements have printed.
    pub(crate) dumps: RefCell<Vec<(Span, String)>>,

    /// How many global names there are. An expression sees those that were there when it was written.
    time: Cell<u32>,
    anonymous_count: Cell<u32>,
    context: Cell<Context>,
    speculation: Cell<Speculation>,
    /// The last place that evaluation passed, to report a limit at.
    here: Cell<Place>,
    /// The statement that is running.
    statement: Cell<Place>,
    steps: Cell<u64>,
    depth: Cell<usize>,
    /// Whether demand led down a chain that full evaluation may walk a link at a time.
    demand_went_too_deep: Cell<bool>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(
        tokens: &'a Tokens,
        arena: &'a Bump,
        demand: Demand<'a>,
        limits: Limits,
    ) -> Self {
        let (watched, eager) = match demand {
            Demand::Everything => (&[][..], true),
            Demand::Classes(watched) => (watched, false),
        };
        Self {
            tokens,
            limits,
            arena,
            parser: RefCell::default(),
            watched,
            eager: Cell::new(eager),
            classes: RefCell::default(),
            class_list: RefCell::default(),
            postponed: RefCell::default(),
            multiclasses: RefCell::default(),
            aliases: RefCell::default(),
            globals: RefCell::default(),
            locals: RefCell::default(),
            defs: RefCell::default(),
            instances: RefCell::default(),
            pending_instances: RefCell::default(),
            defsets: RefCell::default(),
            field_index: RefCell::default(),
            patterns: RefCell::default(),
            dumps: RefCell::default(),
            time: Cell::new(0),
            anonymous_count: Cell::new(0),
            context: Cell::default(),
            speculation: Cell::new(Speculation::Off),
            here: Cell::new(Place::token(0)),
            statement: Cell::new(Place::token(0)),
            steps: Cell::new(0),
            depth: Cell::new(0),
            demand_went_too_deep: Cell::new(false),
        }
    }

    fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    /// Collects results into the arena.
    fn collect<T>(&self, items: impl ExactSizeIterator<Item = Outcome<T>>) -> Outcome<&'a [T]> {
        self.reserve::<T>(items.len())?;
        Ok(self.arena.alloc_slice_try_fill_iter(items)?)
    }

    /// Runs `work` as of `context`, one level deeper.
    fn within<T>(&self, context: Context, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let outer = self.context.replace(context);
        let result = self.descend(work);
        self.context.set(outer);
        result.map_err(|fault| fault.in_record(context.record, self.tokens))
    }
}

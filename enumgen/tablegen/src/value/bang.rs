//! The bang operators: their names, and how many operands each takes.

use std::ops::RangeInclusive;

use super::Value;

const MANY: usize = usize::MAX;

macro_rules! bangs {
    ($($variant:ident $name:literal $operands:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Bang {
            $($variant,)*
        }

        impl Bang {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    // Their names before LLVM 12.
                    "!getop" => Some(Self::GetDagOp),
                    "!setop" => Some(Self::SetDagOp),
                    _ => None,
                }
            }

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) fn operand_counts(self) -> RangeInclusive<usize> {
                match self {
                    $(Self::$variant => $operands,)*
                }
            }
        }
    };
}

bangs! {
    Add "!add" 2..=MANY,
    And "!and" 2..=MANY,
    Cast "!cast" 1..=1,
    Con "!con" 2..=MANY,
    Cond "!cond" 2..=MANY,
    Dag "!dag" 3..=3,
    Div "!div" 2..=2,
    Empty "!empty" 1..=1,
    Eq "!eq" 2..=2,
    Exists "!exists" 1..=1,
    Filter "!filter" 3..=3,
    Find "!find" 2..=3,
    Foldl "!foldl" 5..=5,
    Foreach "!foreach" 3..=3,
    Ge "!ge" 2..=2,
    GetDagArg "!getdagarg" 2..=2,
    GetDagName "!getdagname" 2..=2,
    GetDagOp "!getdagop" 1..=1,
    GetDagOpName "!getdagopname" 1..=1,
    Gt "!gt" 2..=2,
    Head "!head" 1..=1,
    If "!if" 3..=3,
    Initialized "!initialized" 1..=1,
    Instances "!instances" 0..=1,
    Interleave "!interleave" 2..=2,
    IsA "!isa" 1..=1,
    Le "!le" 2..=2,
    ListConcat "!listconcat" 2..=MANY,
    ListFlatten "!listflatten" 1..=1,
    ListRemove "!listremove" 2..=2,
    ListSplat "!listsplat" 2..=2,
    LogTwo "!logtwo" 1..=1,
    Lt "!lt" 2..=2,
    Match "!match" 2..=2,
    Mul "!mul" 2..=MANY,
    Ne "!ne" 2..=2,
    Not "!not" 1..=1,
    Or "!or" 2..=MANY,
    Range "!range" 1..=3,
    Repr "!repr" 1..=1,
    SetDagArg "!setdagarg" 3..=3,
    SetDagName "!setdagname" 3..=3,
    SetDagOp "!setdagop" 2..=2,
    SetDagOpName "!setdagopname" 2..=2,
    Shl "!shl" 2..=2,
    Size "!size" 1..=1,
    Sort "!sort" 3..=3,
    Sra "!sra" 2..=2,
    Srl "!srl" 2..=2,
    StrConcat "!strconcat" 2..=MANY,
    Sub "!sub" 2..=2,
    Subst "!subst" 3..=3,
    Substr "!substr" 2..=3,
    Switch "!switch" 4..=MANY,
    Tail "!tail" 1..=1,
    ToLower "!tolower" 1..=1,
    ToUpper "!toupper" 1..=1,
    Xor "!xor" 2..=MANY,
}

impl Bang {
    /// Whether the operand at `index` is the value of a `key: value` pair.
    pub(crate) fn follows_colon(self, index: usize) -> bool {
        match self {
            Self::Cond => !index.is_multiple_of(2),
            Self::Switch => index.is_multiple_of(2),
            _ => false,
        }
    }

    /// Whether the operands after this one make no difference.
    pub(crate) fn is_decided_by(self, operand: Value<'_>) -> bool {
        match self {
            Self::And => operand.as_int() == Some(0),
            Self::Or => operand.as_int() == Some(-1),
            _ => false,
        }
    }

    /// Whether `!op(a, b, c)` means `!op(a, !op(b, c))`.
    pub(crate) fn is_chain(self) -> bool {
        *self.operand_counts().end() == MANY && !matches!(self, Self::Cond | Self::Switch)
    }
}

//! Fields of the records of cases, as data on those cases.

use std::collections::{HashMap, HashSet};

use enumgen_support::{Error, Result};
use enumgen_tablegen::{FromValue, Record, Type, Value};

use super::Reader;
use super::cases::{Found, Integer};
use super::requests::FieldRequest;
use crate::model::{ConstantValue, Field, FieldType, FieldValue, IntType};

const INT: IntType = IntType { width: 64, signed: true };

impl<'a> Reader<'a, '_> {
    /// Adds the field of `request` to each of the enums that match and have it.
    pub(super) fn requested_field(
        &mut self,
        request: &FieldRequest,
        enums: &mut [Found<'a>],
    ) -> Result<()> {
        let (name, mut is_met, mut lacking) = (request.field, false, Vec::new());
        let selection = &self.options.tablegen.selection;
        for position in 0..enums.len() {
            let item = &mut enums[position].item;
            if !request.enums.matches(&item.path) || !selection.keeps(&item.path) {
                continue;
            }
            if let Some(field) = item.fields.iter_mut().find(|field| field.name == name) {
                field.is_asked_for = true;
            } else if let Some((ty, values)) = read(name, &enums[position], enums)? {
                let doc = format!("The field `{name}` of its TableGen record.");
                let field = Field { is_asked_for: true, ..Field::new(name, ty, doc) };
                values
                    .iter()
                    .flatten()
                    .try_for_each(|value| self.count(value, &enums[position]))?;
                enums[position].add_field(field, values);
            } else {
                lacking.push(position);
                continue;
            }
            is_met = true;
        }
        if is_met {
            self.findings.met.push(request.key());
        } else if !lacking.is_empty() {
            let mut known = HashSet::new();
            for record in lacking.into_iter().flat_map(|position| &enums[position].records) {
                known.extend(record.field_types()?.into_iter().map(|(name, _)| name));
            }
            let message = format!("no case of `{}` has a field `{name}`", request.enums.as_str());
            let mut error = Error::new(message).suggest(name, known);
            let mut paths = enums.iter().map(|found| &found.item.path);
            if paths.any(|path| request.enums.matches(path) && !selection.keeps(path)) {
                error = error.note("enums that `--only` or `--skip` leaves out do not count");
            }
            self.findings.unmet.push((request.key(), error));
        }
        Ok(())
    }

    /// Counts `value` against the limit, since many cases may share one long list or string.
    fn count(&mut self, value: &FieldValue, owner: &Found) -> Result<()> {
        fn size(value: &FieldValue) -> usize {
            match value {
                FieldValue::List(items) => items.iter().map(size).sum(),
                FieldValue::Constant(ConstantValue::String(text)) | FieldValue::Case(text) => {
                    size_of::<FieldValue>() + text.len()
                }
                _ => size_of::<FieldValue>(),
            }
        }
        self.field_bytes += size(value);
        let limit = self.options.limits.memory_bytes;
        if self.field_bytes > limit {
            let message = format!("the fields fill more than the limit of {limit} bytes");
            let error = owner.item.origin.span.error(message);
            return Err(error.help("`--limit memory-bytes=N` raises it"));
        }
        Ok(())
    }
}

impl Found<'_> {
    /// Adds `field`, given its value on each case.
    pub(super) fn add_field(
        &mut self,
        field: Field,
        values: impl IntoIterator<Item = Option<FieldValue>>,
    ) {
        for (case, value) in self.item.cases.iter_mut().zip(values) {
            case.values.extend(value.map(|value| (field.name.clone(), value)));
        }
        self.item.fields.push(field);
    }
}

/// The type of the field `name` and its value on each case of `owner`, unless no case has it.
/// A record in it must be a case of one of `enums`.
pub(super) fn read<'a>(
    name: &str,
    owner: &Found<'a>,
    enums: &[Found<'a>],
) -> Result<Option<(FieldType, Vec<Option<FieldValue>>)>> {
    let context = |error: Error| {
        error.context(format!("cannot add the field `{name}` to `{}`", owner.item.path))
    };
    // The class comes first, so that the type is known even if it has no records.
    let mut declared = match owner.class {
        Some(class) => class.field_type(name)?.map(|ty| (class.name(), class.span(), ty)),
        None => None,
    };
    let mut values = Vec::new();
    for &record in &owner.records {
        match (&mut declared, record.field_type(name)?) {
            (Some((first, _, known)), Some(ty)) => {
                let differs =
                    || record.error(format!("it is `{ty}` here, and `{known}` in `{first}`"));
                *known = common(known, &ty).ok_or_else(|| context(differs()))?;
            }
            (None, Some(ty)) => declared = Some((record.name(), record.span(), ty)),
            (_, None) => {}
        }
        values.push(record.value(name)?.filter(|value| !is_unset(value)));
    }
    let Some((_, place, declared)) = declared else { return Ok(None) };

    let mut referred = Vec::new();
    values.iter().flatten().for_each(|value| records_in(value, &mut referred));
    let mut converter = Converter { owner, enums, referred, symbols: HashMap::new() };
    let ty = converter.ty(&declared).map_err(|error| context(error.at(place)))?;
    let convert = |(value, record): (Option<Value<'a>>, &Record<'a>)| {
        let unfinished = || context(record.error("a part of it is unset here"));
        value.map(|value| converter.value(value, &ty).ok_or_else(unfinished)).transpose()
    };
    let values = values.into_iter().zip(&owner.records).map(convert).collect::<Result<_>>()?;
    Ok(Some((ty, values)))
}

/// A type that holds the values of both, for a field that each case declares for itself.
fn common(a: &Type, b: &Type) -> Option<Type> {
    match (a, b) {
        (Type::Bits(a), Type::Bits(b)) => Some(Type::Bits(*a.max(b))),
        (Type::Int, Type::Bits(..64)) | (Type::Bits(..64), Type::Int) => Some(Type::Int),
        (Type::List(a), Type::List(b)) => Some(Type::List(Box::new(common(a, b)?))),
        (Type::Record(_), Type::Record(_)) => Some(a.clone()),
        _ => (a == b).then(|| a.clone()),
    }
}

fn is_unset(value: &Value) -> bool {
    match value {
        Value::Bits(bits) => !bits.is_empty() && bits.iter().all(is_unset),
        // Only a field that is unset is left as a name.
        Value::Unset | Value::Field(_) | Value::FieldBit { .. } => true,
        _ => false,
    }
}

fn records_in<'a>(value: &Value<'a>, found: &mut Vec<Record<'a>>) {
    match value {
        Value::Record(record) => found.push(*record),
        Value::List(items) => items.iter().for_each(|item| records_in(item, found)),
        _ => {}
    }
}

/// From TableGen's types and values to the model's.
struct Converter<'c, 'a> {
    owner: &'c Found<'a>,
    enums: &'c [Found<'a>],
    /// Every record in the values.
    referred: Vec<Record<'a>>,
    /// The symbol of each case of the enum that has those.
    symbols: HashMap<Record<'a>, &'c str>,
}

impl<'c, 'a> Converter<'c, 'a> {
    fn ty(&mut self, declared: &Type) -> Result<FieldType> {
        Ok(match declared {
            Type::Bit => FieldType::Bool,
            Type::Int => FieldType::Int(INT),
            &Type::Bits(width @ 1..=64) => {
                FieldType::Int(IntType { width: width as u32, signed: false })
            }
            Type::String => FieldType::String,
            Type::List(element) => FieldType::List(Box::new(self.ty(element)?)),
            Type::Record(classes) if !classes.is_empty() => {
                let target = self.target(&classes[0])?;
                let symbols = target.item.cases.iter().map(|case| &*case.symbol);
                self.symbols = target.records.iter().copied().zip(symbols).collect();
                FieldType::Enum(target.item.path.clone())
            }
            _ => {
                return Err(Error::new(format!("it holds a `{declared}`")).note(
                    "a field can hold a bit, up to 64 bits, an int, a string, a record or a list of those",
                ));
            }
        })
    }

    /// The enum that has a case for each record in the values, which are declared to be of `class`.
    fn target(&self, class: &str) -> Result<&'c Found<'a>> {
        let is_of_class = |found: &Found| found.class.is_some_and(|own| own.name() == class);
        let has_all = |found: &&Found<'a>| {
            if self.referred.is_empty() {
                let all_are = found.records.iter().all(|case| case.is_a(class));
                return is_of_class(found) || all_are && !found.records.is_empty();
            }
            let cases: HashSet<_> = found.records.iter().collect();
            self.referred.iter().all(|referred| cases.contains(referred))
        };
        // Where several enums would do, the one that says most plainly that it was meant.
        let rank = |found: &Found| {
            (is_of_class(found), std::ptr::eq(found, self.owner), found.class.is_some())
        };
        let candidates: Vec<_> = self.enums.iter().filter(has_all).collect();
        let best = candidates.iter().map(|found| rank(found)).max();
        let mut best = candidates.into_iter().filter(|found| Some(rank(found)) == best);
        let advice = format!("`--class {class}={class}` makes an enum of them");
        let Some(first) = best.next() else {
            let message = format!("it holds records of `{class}`, and no enum has them all");
            return Err(Error::new(message).help(advice));
        };
        match best.find(|other| other.item.path != first.item.path) {
            // The user asked for both, and the first is as good as any.
            Some(other) if other.class.is_none() => {
                let (first, other) = (&first.item.path, &other.item.path);
                let message = format!("its records are cases of both `{first}` and `{other}`");
                Err(Error::new(message).help(advice))
            }
            _ => Ok(first),
        }
    }

    /// `None` if a part of `value` is unset.
    fn value(&self, value: Value<'a>, ty: &FieldType) -> Option<FieldValue> {
        let constant = match ty {
            FieldType::Bool => ConstantValue::Bool(bool::from_value(value)?),
            &FieldType::Int(int) => ConstantValue::Int(Integer::from_value(value)?.0, int),
            FieldType::List(element) => {
                let Value::List(items) = value else { return None };
                let items = items.into_iter().map(|item| self.value(item, element));
                return items.collect::<Option<_>>().map(FieldValue::List);
            }
            FieldType::Enum(_) => {
                let &symbol = self.symbols.get(&Record::from_value(value)?)?;
                return Some(FieldValue::Case(symbol.to_owned()));
            }
            _ => ConstantValue::String(<&str>::from_value(value)?.to_owned()),
        };
        Some(FieldValue::Constant(constant))
    }
}

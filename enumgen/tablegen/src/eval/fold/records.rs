//! Operators that look at records.

use super::Folded;
use crate::eval::resolve::Stage;
use crate::eval::{Def, Evaluator, Outcome};
use crate::value::{Bang, Style, Type, Value, print_within};

impl<'a> Evaluator<'a> {
    pub(super) fn access(&self, record: Value<'a>, name: &'a str, stage: Stage<'a>) -> Folded<'a> {
        let Value::Record(def) = record else { return Ok(None) };
        if matches!(stage, Stage::Final(Some(own)) if std::ptr::eq(own, def)) {
            return Err(self
                .illegal(format!("`{}` reads its own field `{name}` through its name", def.name)));
        }
        let at = self.here.get();
        let value = self.field(def, name).map_err(|fault| fault.note(at, "needed here"))?;
        let value =
            value.ok_or_else(|| self.illegal(format!("`{}` has no field `{name}`", def.name)))?;
        Ok(value.is_concrete().then_some(value))
    }

    pub(super) fn explicit_cast(
        &self,
        value: Value<'a>,
        ty: Type<'a>,
        stage: Stage<'a>,
    ) -> Folded<'a> {
        match (value, ty) {
            (Value::Record(def), Type::String) => Ok(Some(self.string(def.name))),
            (Value::Int(_) | Value::Bit(_) | Value::Bits(_), Type::String) => {
                Ok(value.as_int().map(|int| self.decimal(int)))
            }
            (Value::Text(name, _), Type::Record(_)) => match (self.lookup(name, stage), stage) {
                (Some(def), _) if Type::Record(def.classes).is_a(ty) => {
                    Ok(Some(Value::Record(def)))
                }
                (Some(_), _) => Err(self.illegal(format!("the record `{name}` is not a `{ty}`"))),
                (None, Stage::Early) => Ok(None),
                (None, Stage::Final(_)) => {
                    let known = self
                        .defs
                        .borrow()
                        .iter()
                        .map(|def| def.name)
                        .filter(|&known| known != *name)
                        .collect::<Vec<_>>();
                    Err(self
                        .illegal(format!("there is no record `{name}` at this point"))
                        .suggest(name, known))
                }
            },
            _ => self.convert(value, ty),
        }
    }

    pub(super) fn test(
        &self,
        bang: Bang,
        ty: Type<'a>,
        operand: Value<'a>,
        stage: Stage<'a>,
    ) -> Folded<'a> {
        let is_early = matches!(stage, Stage::Early);
        let answer = match (bang, operand, operand.ty()) {
            (Bang::IsA, _, Some(own)) if own.converts_to(ty) => true,
            // A record that is not known yet may turn out to have more classes than its type.
            (Bang::IsA, Value::Pending(_), _) if matches!(ty, Type::Record(_)) => return Ok(None),
            (Bang::IsA, _, Some(_)) => false,
            (Bang::Exists, Value::Text(name, _), _) => match self.lookup(name, stage) {
                Some(def) => Type::Record(def.classes).is_a(ty),
                None if is_early => return Ok(None),
                None => false,
            },
            (Bang::Instances, ..) if is_early && self.context.get().is_in_record() => {
                return Ok(None);
            }
            (Bang::Instances, Value::Text(pattern, _), _) => {
                return self.instances_of(ty, pattern).map(Some);
            }
            _ => return Ok(None),
        };
        Ok(Some(Value::Int(answer.into())))
    }

    pub(super) fn repr(&self, value: Value<'a>) -> Folded<'a> {
        let print = |value: Value<'a>| {
            print_within(value, self.limits.memory_bytes / 4).map_err(|_| self.out_of_memory())
        };
        let def = match value {
            Value::Record(def) => def,
            _ if value.is_concrete() => return self.text(&print(value)?).map(Some),
            _ => return Ok(None),
        };
        let mut lines = vec![def.name, " {"];
        for (index, class) in self.superclasses(def.classes)?.iter().enumerate() {
            lines.extend([if index == 0 { "\t// " } else { " " }, class.name]);
        }
        let mut fields = self.fields(def)?;
        fields.sort_by_key(|(field, _)| !field.may_stay_unresolved);
        for (field, value) in fields {
            let keyword = if field.may_stay_unresolved { "field " } else { "" };
            let ty = if matches!(value, Value::Text(_, Style::Code)) {
                "code".into()
            } else {
                field.ty.to_string()
            };
            lines.extend(
                self.text(&format!("\n  {keyword}{ty} {} = {};", field.name, print(value)?))?
                    .as_str(),
            );
        }
        lines.push("\n}\n");
        Ok(Some(self.string(self.joined(lines.into_iter())?)))
    }

    /// The def called `name`. The one being defined is found only once all its classes are known.
    fn lookup(&self, name: &str, stage: Stage<'a>) -> Option<&'a Def<'a>> {
        match stage {
            Stage::Final(Some(own)) if own.name == name => Some(own),
            _ => self.def_named(name, self.context.get().time),
        }
    }

    fn instances_of(&self, ty: Type<'a>, pattern: &'a str) -> Outcome<Value<'a>> {
        // A bad pattern is an error even if there is nothing to match.
        self.matches("", pattern)?;
        self.spend(self.defs.borrow().len())?;
        let (time, mut found) = (self.context.get().time, Vec::new());
        for &def in self.defs.borrow().iter() {
            if def.exists_at(time)
                && Type::Record(def.classes).is_a(ty)
                && self.matches(def.name, pattern)?
            {
                found.push(def);
            }
        }
        found.sort_by_cached_key(|def| natural_key(def.name));
        self.list(self.collect(found.into_iter().map(|def| Ok(Value::Record(def))))?, ty)
    }
}

/// A key that puts `a2` before `a10`: a longer run of digits is greater.
fn natural_key(name: &str) -> Vec<(u8, usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run)).collect()
}

//! The types that each bang operator takes and gives.

use super::mismatch;
use crate::eval::scope::{Names, Scope};
use crate::eval::{Evaluator, Fault, Outcome};
use crate::lex::Place;
use crate::syntax::ast::{Expr, ExprKind, Name, TypeName};
use crate::value::{Bang, Operator, Type, Value, Variable};

/// One use of an operator, with the right number of operands.
struct Call<'c, 'a> {
    evaluator: &'c Evaluator<'a>,
    bang: Bang,
    operands: &'c [Expr<'a>],
    at: Place,
    scope: &'c Scope<'a>,
    expected: Option<Type<'a>>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn lower_bang(
        &self,
        bang: Bang,
        ty: Option<&TypeName<'a>>,
        operands: &[Expr<'a>],
        at: Place,
        scope: &Scope<'a>,
        expected: Option<Type<'a>>,
    ) -> Outcome<Value<'a>> {
        let (name, counts) = (bang.name(), bang.operand_counts());
        let unpaired =
            matches!(bang, Bang::Cond | Bang::Switch) && !operands.len().is_multiple_of(2);
        if !counts.contains(&operands.len()) || unpaired {
            let wanted = match (bang, counts.into_inner()) {
                (Bang::Cond, _) => "pairs of `condition: value`".to_owned(),
                (Bang::Switch, _) => "a key, pairs of `case: value`, and a default".to_owned(),
                (_, (1, 1)) => "1 operand".to_owned(),
                (_, (least, usize::MAX)) => format!("at least {least} operands"),
                (_, (least, most)) if least == most => format!("{least} operands"),
                (_, (least, most)) => format!("{least} to {most} operands"),
            };
            return Err(Fault::new(at, format!("`{name}` takes {wanted}")));
        }
        let call = Call { evaluator: self, bang, operands, at, scope, expected };
        match (bang, ty) {
            (_, Some(TypeName::Named(Name { text: "code", at }))) => {
                Err(Fault::new(*at, "an operator cannot take the type `code`").help("use `string`"))
            }
            (Bang::Cast | Bang::Exists | Bang::GetDagArg | Bang::Instances | Bang::IsA, None) => {
                Err(Fault::new(at, format!("`{name}` needs a type, as in `{name}<Type>(...)`")))
            }
            (_, Some(ty)) => call.with_type(self.type_named(ty)?),
            (_, None) => call.without_type(),
        }
    }
}

impl<'a> Call<'_, 'a> {
    fn with_type(&self, ty: Type<'a>) -> Outcome<Value<'a>> {
        let evaluator = self.evaluator;
        let test = |result: Type<'a>, operand: Value<'a>| {
            evaluator.apply(
                Operator::Test(self.bang, evaluator.alloc(ty)),
                result,
                self.at,
                &[operand],
            )
        };
        match (self.bang, ty) {
            (Bang::Cast, _) => self.gives(ty, &[self.any(0)?]),
            (Bang::IsA, _) => test(Type::Int, self.any(0)?),
            (Bang::GetDagArg, _) => self.gives(ty, &[self.typed(0, Type::Dag)?, self.dag_key()?]),
            (Bang::GetDagOp, Type::Record(_)) => self.fixed(&[Type::Dag], ty),
            (Bang::Exists, Type::Record(_)) => test(Type::Int, self.typed(0, Type::String)?),
            (Bang::Instances, Type::Record(_)) => {
                test(Type::List(evaluator.alloc(ty)), self.typed_or(0, evaluator.string(".*"))?)
            }
            (Bang::GetDagOp | Bang::Exists | Bang::Instances, _) => Err(Fault::new(
                self.at,
                format!("`{}` needs a class, not `{ty}`", self.bang.name()),
            )),
            _ => Err(Fault::new(self.at, format!("`{}` takes no type", self.bang.name()))),
        }
    }

    fn without_type(&self) -> Outcome<Value<'a>> {
        use Bang::*;
        use Type::{Bit, Int, String};
        let dag = Type::Dag;
        match self.bang {
            Add | And | Div | LogTwo | Mul | Not | Or | Shl | Sra | Srl | Sub | Xor => {
                self.fixed(&[Int], Int)
            }
            StrConcat | ToLower | ToUpper => self.fixed(&[String], String),
            Match => self.fixed(&[String], Bit),
            Con => self.fixed(&[dag], dag),
            GetDagOp => self.fixed(&[dag], Type::ANY_RECORD),
            GetDagOpName | GetDagName => self.fixed(&[dag, Int], String),
            SetDagOp => self.fixed(&[dag, Type::ANY_RECORD], dag),
            SetDagOpName => self.fixed(&[dag, String], dag),
            SetDagArg | SetDagName => {
                self.gives(dag, &[self.typed(0, dag)?, self.dag_key()?, self.any(2)?])
            }
            Dag => self.gives(
                dag,
                &[self.any(0)?, self.list_or_unset(1, None)?, self.list_or_unset(2, Some(String))?],
            ),
            Find => self.gives(
                Int,
                &[self.typed(0, String)?, self.typed(1, String)?, self.typed_or(2, Value::Int(0))?],
            ),
            Substr => self.gives(
                String,
                &[
                    self.typed(0, String)?,
                    self.typed(1, Int)?,
                    self.typed_or(2, Value::Int(i64::MAX))?,
                ],
            ),
            Repr => self.gives(String, &[self.any(0)?]),
            Initialized => self.gives(Int, &[self.any(0)?]),
            Size | Empty => {
                let has_size = |ty| matches!(ty, String | Type::Dag | Type::List(_));
                self.gives(Int, &[self.such(0, None, "a string, list or dag", has_size)?.0])
            }
            Interleave => {
                let joinable = |ty: Type<'a>| ty.element().is_some_and(is_ordered);
                let (list, _) = self.such(0, None, "a list of strings or numbers", joinable)?;
                self.gives(String, &[list, self.typed(1, String)?])
            }
            Subst => {
                let (target, replacement) = (self.any(0)?, self.lower(1, self.expected)?);
                let (value, ty) = self.such(2, self.expected, "a value", |_| true)?;
                self.gives(ty, &[target, replacement, value])
            }
            Eq | Ne | Lt | Le | Gt | Ge => self.comparison(),
            If | Cond | Switch => self.choice(),
            Foreach | Filter | Sort => self.iteration(),
            Foldl => self.foldl(),
            Range => self.range(),
            _ => self.list_operation(),
        }
    }

    fn comparison(&self) -> Outcome<Value<'a>> {
        let (left, ty) = match self.bang {
            Bang::Eq | Bang::Ne => self.equatable(0)?,
            _ => self.such(0, None, "a number or string", is_ordered)?,
        };
        self.gives(Type::Bit, &[left, self.typed(1, ty)?])
    }

    /// `!switch` becomes a `!cond`.
    fn choice(&self) -> Outcome<Value<'a>> {
        let key = (self.bang == Bang::Switch).then(|| self.equatable(0)).transpose()?;
        let (mut operands, mut results) = (Vec::new(), Vec::new());
        for (index, expr) in self.operands.iter().enumerate().skip(key.iter().count()) {
            let is_default = key.is_some() && index == self.operands.len() - 1;
            operands.extend(is_default.then_some(Value::Int(1)));
            if is_default || self.bang.follows_colon(index) || self.bang == Bang::If && index > 0 {
                let result = self.lower(index, self.expected)?;
                results.push((result, expr));
                operands.push(result);
            } else if let Some((key, ty)) = key {
                let sides = [key, self.typed(index, ty)?];
                operands.push(self.evaluator.apply(
                    Operator::Bang(Bang::Eq),
                    Type::Bit,
                    expr.at,
                    &sides,
                )?);
            } else {
                operands.push(self.any(index)?);
            }
        }
        let ty = self.evaluator.common_type(results.iter().map(|(value, expr)| (value, *expr)))?;
        let ty = ty
            .or(self.expected)
            .ok_or_else(|| Fault::new(self.at, "every result is `?`, so there is no type"))?;
        let bang = if key.is_some() { Bang::Cond } else { self.bang };
        self.evaluator.apply(Operator::Bang(bang), ty, self.at, &operands)
    }

    fn iteration(&self) -> Outcome<Value<'a>> {
        let iterable =
            |ty: Type<'a>| ty.element().is_some() || ty == Type::Dag && self.bang == Bang::Foreach;
        let (source, source_type) = self.such(1, None, "a list", iterable)?;
        let variables = self.evaluator.alloc([self.variable(
            0,
            0,
            source_type.element().unwrap_or(Type::Dag),
        )?]);
        let scope = self.evaluator.extend(*self.scope, Names::Variables(variables));
        let expected = self.expected.and_then(Type::element).filter(|_| self.bang == Bang::Foreach);
        let body = self.evaluator.lower(&self.operands[2], &scope, expected)?;
        let ty = match (self.bang, source_type, body.ty()) {
            (Bang::Foreach, Type::List(_), Some(ty)) => Type::List(self.evaluator.alloc(ty)),
            (Bang::Sort, _, Some(ty)) if !is_ordered(ty) => {
                return Err(mismatch("a number or string to sort by", body, self.operands[2].at));
            }
            (_, Type::List(_), None) => return Err(mismatch("a value", body, self.operands[2].at)),
            _ => source_type,
        };
        self.evaluator.apply(Operator::Loop(self.bang, variables), ty, self.at, &[source, body])
    }

    fn foldl(&self) -> Outcome<Value<'a>> {
        let (start, ty) = self.such(0, None, "a value", |_| true)?;
        let (list, element) = self.list(1, None)?;
        let variables =
            self.evaluator.alloc([self.variable(2, 0, ty)?, self.variable(3, 1, element)?]);
        let scope = self.evaluator.extend(*self.scope, Names::Variables(variables));
        let body = self.evaluator.lower(&self.operands[4], &scope, None)?;
        if !body.ty().is_some_and(|found| found.converts_to(ty)) {
            return Err(mismatch(
                &format!("a `{ty}` like the first operand"),
                body,
                self.operands[4].at,
            ));
        }
        self.evaluator.apply(
            Operator::Loop(self.bang, variables),
            ty,
            self.at,
            &[start, list, body],
        )
    }

    fn range(&self) -> Outcome<Value<'a>> {
        let alone = self.operands.len() == 1;
        let (wanted, one) =
            (if alone { "an integer or a list" } else { "an integer" }, Value::Int(1));
        let operands = match self
            .such(0, None, wanted, |ty| ty == Type::Int || alone && ty.element().is_some())?
        {
            (list, Type::List(_)) => [
                Value::Int(0),
                self.evaluator.apply(Operator::Bang(Bang::Size), Type::Int, self.at, &[list])?,
                one,
            ],
            (end, _) if alone => [Value::Int(0), end, one],
            (start, _) => [start, self.typed(1, Type::Int)?, self.typed_or(2, one)?],
        };
        self.gives(Type::List(&Type::Int), &operands)
    }

    fn list_operation(&self) -> Outcome<Value<'a>> {
        let evaluator = self.evaluator;
        let list_of = |element: Type<'a>| Type::List(evaluator.alloc(element));
        match self.bang {
            Bang::ListSplat => {
                let (item, element) = self.such(0, None, "a value", |_| true)?;
                self.gives(list_of(element), &[item, self.typed(1, Type::Int)?])
            }
            Bang::ListConcat | Bang::ListRemove => {
                let mut joined = self.expected.filter(|ty| ty.element().is_some());
                let mut lists = Vec::with_capacity(self.operands.len());
                for (index, operand) in self.operands.iter().enumerate() {
                    let (list, ty) =
                        self.such(index, joined, "a list", |ty| ty.element().is_some())?;
                    joined =
                        Some(evaluator.joined_type(joined.unwrap_or(ty), ty, list, operand.at)?);
                    lists.push(list);
                }
                self.gives(joined.unwrap_or(Type::Int), &lists)
            }
            _ => {
                let (list, element) = self.list(0, None)?;
                let ty = match (self.bang, element) {
                    (Bang::Head, _) | (Bang::ListFlatten, Type::List(_)) => element,
                    _ => list_of(element),
                };
                self.gives(ty, &[list])
            }
        }
    }

    /// An operator whose operands have the types in `takes`, the last one repeating.
    fn fixed(&self, takes: &[Type<'a>], gives: Type<'a>) -> Outcome<Value<'a>> {
        let operands = (0..self.operands.len())
            .map(|index| self.typed(index, takes[index.min(takes.len() - 1)]));
        self.gives(gives, &operands.collect::<Outcome<Vec<_>>>()?)
    }

    fn gives(&self, ty: Type<'a>, operands: &[Value<'a>]) -> Outcome<Value<'a>> {
        self.evaluator.apply(Operator::Bang(self.bang), ty, self.at, operands)
    }

    fn lower(&self, index: usize, expected: Option<Type<'a>>) -> Outcome<Value<'a>> {
        self.evaluator.lower(&self.operands[index], self.scope, expected)
    }

    fn any(&self, index: usize) -> Outcome<Value<'a>> {
        self.lower(index, None)
    }

    /// An operand whose type is acceptable, and that type.
    fn such(
        &self,
        index: usize,
        expected: Option<Type<'a>>,
        wanted: &str,
        acceptable: impl Fn(Type<'a>) -> bool,
    ) -> Outcome<(Value<'a>, Type<'a>)> {
        let value = self.lower(index, expected)?;
        let ty = value.ty().filter(|&ty| acceptable(ty));
        Ok((value, ty.ok_or_else(|| mismatch(wanted, value, self.operands[index].at))?))
    }

    fn typed(&self, index: usize, wanted: Type<'a>) -> Outcome<Value<'a>> {
        let value = self.lower(index, Some(wanted))?;
        match value.ty().and_then(|ty| wanted.join(ty, self.evaluator.arena)) {
            Some(_) => Ok(value),
            None => Err(mismatch(
                &format!("a value of type `{wanted}`"),
                value,
                self.operands[index].at,
            )),
        }
    }

    fn typed_or(&self, index: usize, default: Value<'a>) -> Outcome<Value<'a>> {
        default
            .ty()
            .filter(|_| index < self.operands.len())
            .map_or(Ok(default), |ty| self.typed(index, ty))
    }

    /// A list, and the type of its elements.
    fn list(&self, index: usize, expected: Option<Type<'a>>) -> Outcome<(Value<'a>, Type<'a>)> {
        let (list, ty) = self.such(index, expected, "a list", |ty| ty.element().is_some())?;
        Ok((list, ty.element().unwrap_or(ty)))
    }

    fn list_or_unset(&self, index: usize, element: Option<Type<'a>>) -> Outcome<Value<'a>> {
        match (self.operands[index].kind, element) {
            (ExprKind::Unset, _) => Ok(Value::Unset),
            (_, Some(element)) => self.typed(index, Type::List(self.evaluator.alloc(element))),
            (_, None) => Ok(self.list(index, None)?.0),
        }
    }

    fn equatable(&self, index: usize) -> Outcome<(Value<'a>, Type<'a>)> {
        self.such(index, None, "a number, string or record", |ty| {
            is_ordered(ty) || matches!(ty, Type::Record(_))
        })
    }

    fn dag_key(&self) -> Outcome<Value<'a>> {
        Ok(self.such(1, None, "an index or a name", is_ordered)?.0)
    }

    /// The loop variable that operand `operand` declares.
    fn variable(&self, operand: usize, index: usize, ty: Type<'a>) -> Outcome<Variable<'a>> {
        match self.operands[operand] {
            Expr { kind: ExprKind::Name(name), .. } => {
                Ok(Variable { name, ty, index, qualifier: ["", ""] })
            }
            Expr { at, .. } => Err(Fault::new(at, "expected the name of a variable")),
        }
    }
}

fn is_ordered(ty: Type<'_>) -> bool {
    ty == Type::String || ty.converts_to(Type::Int)
}

//! `--class` against `--print-enums`, and `--field` against `--dump-json`.

use anyhow::{Context, Result};
use enumgen::model::{ConstantValue, Enum, FieldValue};
use serde_json::{Value, json};

use super::{Input, lint, same};
use crate::conformance::Tally;
use crate::tools::{Tools, upstream};

/// Classes that every target has, with some of their fields.
const CLASSES: [(&str, &str); 4] = [
    ("SubtargetFeature", "Name,Desc,Implies"),
    ("Processor", "Name,Features"),
    ("Register", "AsmName,HWEncoding,CostPerUse,SubRegs,isArtificial"),
    ("Instruction", "Size,isBranch,Defs,TSFlags,mayLoad"),
];

pub(super) fn targets(tools: &Tools, tally: &mut Tally) -> Result<()> {
    for target in ["SPIRV/SPIRV.td", "AMDGPU/R600.td", "BPF/BPF.td"] {
        let input = Input::in_source(upstream("llvm/lib/Target")?.join(target))?;
        let records: Value = serde_json::from_str(&input.theirs(tools, &["--dump-json"])?)?;
        let builder = CLASSES.iter().fold(input.ours().own(true), |builder, (class, fields)| {
            builder.class(format!("t::{class}={class}")).field(format!("t::{class}={fields}"))
        });
        for item in builder.model()?.enums {
            let listed = input.theirs(tools, &["--print-enums", "--class", &item.path.name])?;
            tally.record(format!("{target}: {}", item.path), compare(&item, &listed, &records));
        }
        tally.record(format!("{target}: clippy"), lint(&builder));
    }
    Ok(())
}

fn compare(item: &Enum, listed: &str, records: &Value) -> Result<()> {
    let theirs: Vec<_> =
        listed.split([',', ' ', '\n']).filter(|name| !name.is_empty()).zip(0..).collect();
    let ours: Vec<_> = item.cases.iter().map(|case| (&*case.symbol, case.value)).collect();
    same(&ours, &theirs)?;
    for case in &item.cases {
        for name in item.fields.iter().map(|field| &field.name) {
            let ours = case.values.get(name).map_or(Value::Null, as_json);
            let is_bits = matches!(case.values.get(name), Some(FieldValue::Constant(_)) | None);
            let theirs = simplified(&records[&case.symbol][name], is_bits);
            same(&[ours], &[theirs]).with_context(|| format!("{}.{name}", case.symbol))?;
        }
    }
    Ok(())
}

fn as_json(value: &FieldValue) -> Value {
    match value {
        FieldValue::Constant(ConstantValue::Bool(bit)) => json!(u8::from(*bit)),
        FieldValue::Constant(ConstantValue::Int(int, _)) => json!(int),
        FieldValue::Constant(ConstantValue::String(text)) | FieldValue::Case(text) => json!(text),
        FieldValue::List(items) => items.iter().map(as_json).collect(),
        other => json!(format!("{other:?}")),
    }
}

/// `value` with a record as its name. If an array `is_bits`, it becomes their number.
fn simplified(value: &Value, is_bits: bool) -> Value {
    match value {
        Value::Array(bits) if is_bits => {
            json!(bits.iter().rev().try_fold(0, |high, bit| Some(high << 1 | bit.as_u64()?)))
        }
        Value::Array(items) => items.iter().map(|item| simplified(item, false)).collect(),
        Value::Object(record) => record["def"].clone(),
        other => other.clone(),
    }
}

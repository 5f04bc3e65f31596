//! `zeinfo check` against `ocloc validate`, on documents that are changed in one place.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, anyhow};
use zeinfo::Severity;

use super::mutations::{self, Mutation};
use crate::conformance::Tally;
use crate::tools::Tools;
use crate::zeinfo_peers::ocloc::{compile, validate};

/// How many bytes a change may add.
const ROOM: usize = 200;

const NEWER_ARGUMENT_TYPES: [&str; 10] = [
    "assert_buffer",
    "buffer_size",
    "const_base",
    "global_base",
    "indirect_data_pointer",
    "inline_sampler",
    "region_group_dimension",
    "rt_global_buffer",
    "scratch_pointer",
    "sync_buffer",
];

pub(super) fn compare(_: &Tools, tally: &mut Tally) -> Result<()> {
    let (mut seen, mut counts) = (HashSet::new(), BTreeMap::<_, usize>::new());
    for (source, device) in [("kernels.cl", "dg2"), ("features.cl", "dg2"), ("kernels.cl", "skl")] {
        let zebin = compile(source, device, "")?.file;
        let text = zeinfo::sections(&zebin)?[0].text;
        let roomy = zeinfo::replace(&zebin, &(text.to_owned() + &"\n".repeat(ROOM)), None)?;
        let room = zeinfo::sections(&roomy)?[0].text.as_bytes();
        let start = room.as_ptr().addr() - roomy.as_ptr().addr();
        for mutation in mutations::of(text, &mut seen)? {
            let mut changed = roomy.clone();
            changed[start..][..room.len()].fill(b'\n');
            changed[start..][..mutation.text.len()].copy_from_slice(mutation.text.as_bytes());
            let (ours, theirs) = (objection(&changed), validate(&changed)?.err());
            let outcome = match (&ours, &theirs) {
                (None, None) => Some("both load"),
                (Some(_), Some(_)) => Some("both reject"),
                (Some(ours), None) => only_we_reject(&mutation, ours),
                (None, Some(theirs)) => only_ocloc_rejects(&mutation, theirs),
            };
            *counts.entry(outcome.unwrap_or("unexplained")).or_default() += 1;
            let reason = theirs.as_deref().map(|printed| printed.split("errors :").last());
            let result =
                outcome.map(drop).ok_or_else(|| anyhow!("we say {ours:?}, and ocloc {reason:?}"));
            tally.record(format!("{source} {}: {}", mutation.path, mutation.change), result);
        }
    }
    counts.iter().for_each(|(outcome, count)| println!("{count:>6}  {outcome}"));
    Ok(())
}

/// Why `zeinfo check` would fail.
fn objection(zebin: &[u8]) -> Option<String> {
    match zeinfo::check(zebin) {
        Err(error) => Some(error.to_string()),
        Ok(findings) => {
            findings.iter().find(|it| it.severity == Severity::Error).map(|it| it.error.to_string())
        }
    }
}

/// The known ways in which today's driver is stricter than that of ocloc 22.43.
fn only_we_reject(Mutation { path, change, .. }: &Mutation, ours: &str) -> Option<&'static str> {
    Some(match (&**change, path.rsplit('.').next()?) {
        ("8.5", _) => "today's driver rejects a fraction for a whole number",
        ("(not indented)", "inline_samplers") => {
            "today's driver rejects any list that is not indented"
        }
        ("bindless", _) if ours.contains("cannot mix") => "today's driver rejects mixed addressing",
        ("2147483647", "size") if ours.contains("too many") => {
            "today's driver rejects a buffer of 2 GiB"
        }
        // It then reads past the end of an array, and nearly always crashes.
        _ if ours.contains("needs the index") || ours.contains("has no argument") => {
            "ocloc survived an argument that does not exist"
        }
        _ => return None,
    })
}

/// The known ways in which today's driver takes more than that of ocloc 22.43.
fn only_ocloc_rejects(
    Mutation { path, change, .. }: &Mutation,
    theirs: &str,
) -> Option<&'static str> {
    Some(match (&**change, path.rsplit('.').next()?) {
        ("0x8", _) => "today's driver reads hexadecimal numbers",
        ("[]", _) => "today's driver reads `[]`",
        (new, "arg_type")
            if NEWER_ARGUMENT_TYPES.contains(&new) && theirs.contains("Unhandled") =>
        {
            "today's driver has more types of argument"
        }
        ("2147483647", "bti_value") => "today's driver survives a binding table index of 2^31 - 1",
        _ => return None,
    })
}

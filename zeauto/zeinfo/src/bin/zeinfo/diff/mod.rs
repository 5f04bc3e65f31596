//! `zeinfo diff`.

mod kernel;

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::{Args, ValueEnum};
use enumgen_support::cli::{self, Outcome};
use enumgen_support::{Error, Result, printable};
use serde::Serialize;
use zeinfo::{Kernel, Module};

use self::kernel::{Change, Verdict};
use crate::input::{Reading, unplaced};
use crate::show::Nullable;
use crate::table::{self, Align::Left};

#[derive(Args)]
pub(crate) struct Diff {
    /// The earlier build: a binary, or text that `show` saved
    old: PathBuf,
    /// The later build
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// A table for each device that has changes
    #[default]
    Text,
    /// For scripts
    Json,
}

/// All the kernels for one device. A program may spread them over many zebins.
struct Device<'a> {
    name: Option<&'a str>,
    kernels: Vec<Kernel<'a>>,
}

struct DeviceChanges<'a> {
    old_name: Option<&'a str>,
    new_name: Option<&'a str>,
    changes: Vec<Change<'a>>,
}

impl Diff {
    pub(crate) fn run(self) -> Result<Outcome> {
        let modules = |path| -> Result<Vec<_>> {
            Ok(self.reading.modules(path)?.into_iter().map(|it| it.module).collect())
        };
        let (old, new) = (modules(&self.old)?, modules(&self.new)?);
        let mut devices = Vec::new();
        for (old, new) in device_pairs(&old, &new)? {
            let [old_name, new_name] =
                [&old, &new].map(|side| side.as_ref().and_then(|it| it.name));
            let [old, new] = [old, new].map(|side| side.map(|it| it.kernels).unwrap_or_default());
            let mut changes = Vec::new();
            for (old, new) in pairs(old, new, Kernel::name) {
                changes.extend(kernel::changes(old, new).map_err(unplaced)?);
            }
            if !changes.is_empty() {
                devices.push(DeviceChanges { old_name, new_name, changes });
            }
        }
        let worse = devices.iter().flat_map(|it| &it.changes).filter(|it| it.is_worse()).count();
        cli::print(&match self.format {
            Format::Text => text(&devices, worse),
            Format::Json => json(&devices, worse)?,
        })?;
        Ok(if worse == 0 { Outcome::Success } else { Outcome::Finding })
    }
}

type Pair<T> = (Option<T>, Option<T>);

/// Each old item with the next new one of the same key, and then the new ones that are left.
fn pairs<T, K: Hash + Eq>(old: Vec<T>, new: Vec<T>, key: impl Fn(&T) -> K) -> Vec<Pair<T>> {
    let mut places: HashMap<K, VecDeque<usize>> = HashMap::new();
    for (place, item) in new.iter().enumerate() {
        places.entry(key(item)).or_default().push_back(place);
    }
    let mut new: Vec<_> = new.into_iter().map(Some).collect();
    let mut pairs = Vec::new();
    for item in old {
        let place = places.get_mut(&key(&item)).and_then(VecDeque::pop_front);
        pairs.push((Some(item), place.and_then(|place| new[place].take())));
    }
    pairs.extend(new.into_iter().flatten().map(|item| (None, Some(item))));
    pairs
}

fn device_pairs<'a>(old: &'a [Module], new: &'a [Module]) -> Result<Vec<Pair<Device<'a>>>> {
    let is_unnamed = |side: &[Module]| side.iter().all(|module| module.device.is_none());
    let (old_devices, new_devices) = (devices(old), devices(new));
    // Saved text has no names, but has the order of the binary that it came from.
    if is_unnamed(old) != is_unnamed(new) && old.len() == new.len() {
        let alone = |module| Some(Device::of(module));
        return Ok(old.iter().zip(new).map(|(old, new)| (alone(old), alone(new))).collect());
    }
    if old_devices.len() == 1 && new_devices.len() == 1 {
        return Ok(pairs(old_devices, new_devices, |_| ()));
    }
    if is_unnamed(old) || is_unnamed(new) {
        return Err(Error::new(
            "cannot pair the devices: one file names none, and the other has several",
        )
        .help("choose one with `--device NAME`"));
    }
    Ok(pairs(old_devices, new_devices, |device| device.name.map(ip_version)))
}

/// An archive puts the width of a pointer before the name that a zebin gives itself.
fn ip_version(name: &str) -> &str {
    name.strip_prefix("64.").unwrap_or(name)
}

fn devices(modules: &[Module]) -> Vec<Device<'_>> {
    let (mut devices, mut places) = (Vec::<Device<'_>>::new(), HashMap::new());
    for device in modules.iter().map(Device::of) {
        let place = *places.entry(device.name).or_insert(devices.len());
        match devices.get_mut(place) {
            Some(earlier) => earlier.kernels.extend(device.kernels),
            None => devices.push(device),
        }
    }
    devices
}

impl<'a> Device<'a> {
    fn of(module: &'a Module) -> Self {
        Self { name: module.device.as_deref(), kernels: module.kernels().collect() }
    }
}

fn text(devices: &[DeviceChanges<'_>], worse: usize) -> String {
    let has_color = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let mut text = String::new();
    for DeviceChanges { old_name, new_name, changes } in devices {
        match (old_name.map(printable), new_name.map(printable)) {
            (Some(old), Some(new)) if old != new => text += &format!("device {old} -> {new}\n"),
            (Some(name), _) | (_, Some(name)) => text += &format!("device {name}\n"),
            (None, None) => {}
        }
        let columns = ["KERNEL", "WHAT", "CHANGE", "VERDICT"].map(|title| (title, Left));
        let mut lines = table::lines(columns, changes.iter().map(Change::cells)).into_iter();
        text.extend(lines.next());
        for (line, change) in lines.zip(changes) {
            text += &match change.verdict.filter(|_| has_color) {
                Some(Verdict::Worse) => format!("\x1b[31m{}\x1b[0m\n", line.trim_end()),
                Some(Verdict::Better) => format!("\x1b[32m{}\x1b[0m\n", line.trim_end()),
                None => line,
            };
        }
        text.push('\n');
    }
    match devices.iter().map(|device| device.changes.len()).sum() {
        0 => text,
        1 => format!("{text}1 change, {worse} for the worse.\n"),
        count => format!("{text}{count} changes, {worse} for the worse.\n"),
    }
}

fn json(devices: &[DeviceChanges<'_>], worse: usize) -> Result<String> {
    #[derive(Serialize)]
    struct Report<'a> {
        worse: bool,
        changes: Vec<Placed<'a>>,
    }
    #[derive(Serialize)]
    struct Placed<'a> {
        device: Nullable<&'a str>,
        #[serde(flatten)]
        change: &'a Change<'a>,
        worse: bool,
    }
    let changes = devices.iter().flat_map(|DeviceChanges { old_name, new_name, changes }| {
        let device = new_name.or(*old_name);
        changes.iter().map(move |change| Placed {
            device: device.into(),
            change,
            worse: change.is_worse(),
        })
    });
    zeinfo::to_json(&Report { worse: worse > 0, changes: changes.collect() }).map_err(unplaced)
}

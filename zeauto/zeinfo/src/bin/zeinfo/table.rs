//! `zeinfo show`'s table.

use std::collections::{BTreeMap, HashMap};

use enumgen_support::printable;
use zeinfo::Module;
use zeinfo::types::{ArgInfo, ArgType, Kernel, MemBufferUsage, PayloadArgument};

const TITLES: [&str; 7] = ["KERNEL", "SIMD", "GRF", "SLM", "SPILL", "PRIVATE", "ARGUMENTS"];

/// One long name must not push every other row to the right.
const WIDEST_COLUMN: usize = 40;

pub(crate) fn render(modules: &[Module]) -> String {
    modules.iter().map(module).collect::<Vec<_>>().join("\n")
}

fn module(Module { device, info, .. }: &Module) -> String {
    let mut text = match device {
        Some(device) => format!("device {}, zeInfo {}\n", printable(device), info.version),
        None => format!("zeInfo {}\n", info.version),
    };
    let mut declarations: HashMap<_, _> =
        info.kernels_misc_info.iter().map(|kernel| (&kernel.name, &*kernel.args_info)).collect();
    let kernels = info.kernels.iter().map(|kernel| {
        // Removed, so that kernels of one name cannot multiply the output.
        row(kernel, declarations.remove(&kernel.name).unwrap_or_default())
    });
    let rows: Vec<_> = [TITLES.map(String::from)].into_iter().chain(kernels).collect();
    let widths: [usize; 7] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    for [name, numbers @ .., arguments] in &rows {
        let mut line = format!("{name:0$}", widths[0]);
        for (number, width) in numbers.iter().zip(&widths[1..]) {
            line += &format!("  {number:>width$}");
        }
        text += format!("{line}  {arguments}").trim_end();
        text.push('\n');
    }
    text
}

fn row(kernel: &Kernel, declared: &[ArgInfo]) -> [String; 7] {
    let env = &kernel.execution_env;
    // Bytes for each hardware thread. Before 1.39, only the buffers give them.
    let size = |stated: i32, usages: &[MemBufferUsage]| {
        if env.spill_size != 0 || env.private_size != 0 {
            return stated.into();
        }
        let buffers = kernel.per_thread_memory_buffers.iter();
        let sizes = buffers.filter(|buffer| usages.contains(&buffer.usage)).map(|buffer| {
            i128::from(buffer.size) * if buffer.is_simt_thread { env.simd_size.into() } else { 1 }
        });
        sizes.sum::<i128>()
    };
    [
        printable(&kernel.name),
        env.simd_size.to_string(),
        env.grf_count.to_string(),
        env.slm_size.to_string(),
        size(env.spill_size, &[MemBufferUsage::SpillFillSpace]).to_string(),
        size(env.private_size, &[MemBufferUsage::PrivateSpace, MemBufferUsage::SingleSpace])
            .to_string(),
        printable(&arguments(kernel, declared)),
    ]
}

/// The user's arguments: as the source declares them if the binary says, or else as they are passed.
fn arguments(kernel: &Kernel, declared: &[ArgInfo]) -> String {
    let mut arguments = BTreeMap::new();
    for argument in &kernel.payload_arguments {
        if matches!(argument.arg_type, ArgType::ArgBypointer | ArgType::ArgByvalue) {
            arguments.entry(argument.arg_index).or_insert_with(|| passed(argument));
        }
    }
    arguments.extend(declared.iter().map(|argument| (argument.index, declaration(argument))));
    arguments.into_values().collect::<Vec<_>>().join(", ")
}

fn declaration(argument: &ArgInfo) -> String {
    let ArgInfo { name, address_qualifier, type_name, .. } = argument;
    let ty = type_name.rsplit_once(';').map_or(&**type_name, |(ty, _size)| ty);
    let space = if ty.ends_with('*') { address_qualifier.trim_start_matches('_') } else { "" };
    format!("{space} {ty} {name}").trim().to_owned()
}

fn passed(argument: &PayloadArgument) -> String {
    match (&argument.image_type, &argument.addrspace) {
        (Some(image), _) => image.to_string(),
        (None, Some(space)) => format!("{space}*"),
        (None, None) if argument.source_offset >= 0 => "struct".to_owned(),
        (None, None) => format!("{} bytes", argument.size),
    }
}

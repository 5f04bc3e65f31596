//! Builds a `gpu.module` with an `llvm.func` from generated attribute types, has MLIR verify it,
//! and reads the attributes back from the parsed text.

mod glue;
mod round_trip;

#[allow(dead_code, reason = "a program uses few of a dialect's enums")]
mod enums {
    include!(concat!(env!("OUT_DIR"), "/enums.rs"));
}

use std::error::Error;

use melior::Context;
use melior::dialect::DialectRegistry;
use melior::dialect::llvm::{func, r#return, r#type};
use melior::ir::attribute::{StringAttribute, TypeAttribute};
use melior::ir::operation::{OperationBuilder, OperationLike};
use melior::ir::{
    Attribute, Block, BlockLike, Identifier, Location, Module, OperationRef, Region, RegionLike,
    Type,
};
use melior::utility::register_all_dialects;

use crate::enums::enum_support::Attr;
use crate::enums::gpu::{Dimension, DimensionAttr};
use crate::enums::llvm::cconv::CConv;
use crate::enums::llvm::frame_pointer_kind::FramePointerKind;
use crate::enums::llvm::linkage::Linkage;
use crate::enums::llvm::{CConvAttr, FramePointerKindAttr, LinkageAttr};
use crate::glue::{read, to_mlir};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let (context, registry) = (Context::new(), DialectRegistry::new());
    register_all_dialects(&registry);
    context.append_dialect_registry(&registry);
    context.load_all_available_dialects();

    let built = build(&context)?;
    assert!(built.as_operation().verify());
    let text = built.as_operation().to_string();
    print!("{text}");

    let parsed = Module::parse(&context, &text).ok_or("MLIR cannot parse what it printed")?;
    let kernel = parsed.body().first_operation().and_then(first_inside).ok_or("no kernel")?;
    let thread_id = first_inside(kernel).ok_or("the kernel is empty")?;
    assert_eq!(read::<LinkageAttr>(&kernel, "linkage"), Some(Linkage::Internal));
    assert_eq!(read::<CConvAttr>(&kernel, "CConv"), Some(CConv::PtxKernel));
    assert_eq!(read::<FramePointerKindAttr>(&kernel, "frame_pointer"), Some(FramePointerKind::All));
    assert_eq!(read::<DimensionAttr>(&thread_id, "dimension"), Some(Dimension::Y));

    println!("read back {} attributes", round_trip::every_attribute(&context)?);
    Ok(())
}

fn build(context: &Context) -> Result<Module<'_>> {
    let location = Location::unknown(context);
    let body = Block::new(&[]);
    body.append_operation(
        OperationBuilder::new("gpu.thread_id", location)
            .add_attributes(&[named(context, "dimension", DimensionAttr(Dimension::Y))?])
            .add_results(&[Type::index(context)])
            .build()?,
    );
    body.append_operation(r#return(None, location));

    let functions = Block::new(&[]);
    functions.append_operation(func(
        context,
        StringAttribute::new(context, "kernel"),
        TypeAttribute::new(r#type::function(r#type::void(context), &[], false)),
        region(body),
        &[
            named(context, "linkage", LinkageAttr(Linkage::Internal))?,
            named(context, "CConv", CConvAttr(CConv::PtxKernel))?,
            named(context, "frame_pointer", FramePointerKindAttr(FramePointerKind::All))?,
        ],
        location,
    ));

    let name = StringAttribute::new(context, "kernels");
    let module = Module::new(location);
    module.body().append_operation(
        OperationBuilder::new("gpu.module", location)
            .add_attributes(&[(Identifier::new(context, "sym_name"), name.into())])
            .add_regions([region(functions)])
            .build()?,
    );
    Ok(module)
}

fn named<'c>(
    context: &'c Context,
    name: &str,
    attr: impl Attr,
) -> Result<(Identifier<'c>, Attribute<'c>)> {
    let attribute = to_mlir(context, attr).ok_or_else(|| format!("MLIR rejects `{attr}`"))?;
    Ok((Identifier::new(context, name), attribute))
}

fn region(block: Block<'_>) -> Region<'_> {
    let region = Region::new();
    region.append_block(block);
    region
}

fn first_inside<'c, 'a>(op: OperationRef<'c, 'a>) -> Option<OperationRef<'c, 'a>> {
    op.region(0).ok()?.first_block()?.first_operation()
}

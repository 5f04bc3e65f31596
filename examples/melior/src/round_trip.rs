//! Every case of every enum attribute of both dialects, through MLIR's parser and back.

use melior::Context;
use melior::ir::Module;

use crate::Result;
use crate::enums::enum_support::{Attr, Enum};
use crate::enums::{gpu, llvm};
use crate::glue::read;

/// Returns how many there are.
pub fn every_attribute(context: &Context) -> Result<usize> {
    let types = [
        every_case::<gpu::AddressSpaceAttr>,
        every_case::<gpu::AllReduceOperationAttr>,
        every_case::<gpu::BroadcastTypeAttr>,
        every_case::<gpu::DimensionAttr>,
        every_case::<gpu::GPUBlockMappingAttr>,
        every_case::<gpu::GPULaneMappingAttr>,
        every_case::<gpu::GPUMemorySpaceMappingAttr>,
        every_case::<gpu::GPUThreadMappingAttr>,
        every_case::<gpu::GPUWarpMappingAttr>,
        every_case::<gpu::GPUWarpgroupMappingAttr>,
        every_case::<gpu::MMAElementwiseOpAttr>,
        every_case::<gpu::ProcessorAttr>,
        every_case::<gpu::Prune2To4SpMatFlagAttr>,
        every_case::<gpu::ShuffleModeAttr>,
        every_case::<gpu::SpGEMMWorkEstimationOrComputeKindAttr>,
        every_case::<gpu::TransposeModeAttr>,
        every_case::<llvm::AsmDialectAttr>,
        every_case::<llvm::AtomicBinOpAttr>,
        every_case::<llvm::AtomicOrderingAttr>,
        every_case::<llvm::CConvAttr>,
        every_case::<llvm::ComdatAttr>,
        every_case::<llvm::DIEmissionKindAttr>,
        every_case::<llvm::DIFlagsAttr>,
        every_case::<llvm::DINameTableKindAttr>,
        every_case::<llvm::DISubprogramFlagsAttr>,
        every_case::<llvm::FCmpPredicateAttr>,
        every_case::<llvm::FPExceptionBehaviorAttr>,
        every_case::<llvm::FastmathFlagsAttr>,
        every_case::<llvm::FramePointerKindAttr>,
        every_case::<llvm::ICmpPredicateAttr>,
        every_case::<llvm::IntegerOverflowFlagsAttr>,
        every_case::<llvm::LinkageAttr>,
        every_case::<llvm::ModFlagBehaviorAttr>,
        every_case::<llvm::ModRefInfoAttr>,
        every_case::<llvm::ProfileSummaryFormatKindAttr>,
        every_case::<llvm::RoundingModeAttr>,
        every_case::<llvm::TailCallKindAttr>,
        every_case::<llvm::UWTableKindAttr>,
        every_case::<llvm::UnnamedAddrAttr>,
        every_case::<llvm::VisibilityAttr>,
        every_case::<llvm::comdat::ComdatAttr>,
    ];
    types.iter().map(|check| check(context)).sum()
}

fn every_case<A: Attr>(context: &Context) -> Result<usize> {
    for &(_, value) in A::Value::CASES {
        let text = format!("module attributes {{ example.held = {} }} {{}}", A::new(value));
        let module =
            Module::parse(context, &text).ok_or_else(|| format!("MLIR rejects `{text}`"))?;
        assert_eq!(read::<A>(&module.as_operation(), "example.held"), Some(value), "{text}");
    }
    Ok(A::Value::CASES.len())
}

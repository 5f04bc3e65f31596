// The metadata that Intel's vector compiler (VC) puts in LLVM IR. Names and values are those of
// Intel's graphics compiler 2.41.

namespace vc {

namespace FunctionMD {
/// The named metadata that has a node for each kernel, whose operands `KernelMDOp` numbers.
constexpr char GenXKernelInternal[] = "genx.kernel.internal";
/// Marks a function that stands in for an operation which the hardware lacks. Only compilers
/// from before June 2023 write it.
constexpr char VCEmulationRoutine[] = "VC.Emulation.Routine";
/// Marks a function of the compiler's built-in library.
constexpr char VCBuiltinFunction[] = "VC.Builtin";
/// Marks a kernel whose threads must not be preempted part way.
constexpr char VCDisableMidThreadPreemption[] = "vc.disable.mid.thread.preemption";
/// How much stack a kernel needs. It is absent if that has no bound, as with recursion.
constexpr char VCStackAmount[] = "VC.Stack.Amount";
/// Marks a function that takes the mask of SIMD control flow as an argument.
constexpr char VCSimdCFArg[] = "VC.SimdCFArg";
/// Marks a function that returns that mask.
constexpr char VCSimdCFRet[] = "VC.SimdCFRet";
}

namespace InstMD {
/// The element type that a gather or scatter had before it was widened to 32 bits.
constexpr char SVMBlockType[] = "SVMBlockType";
/// The size of a call's arguments.
constexpr char FuncArgSize[] = "FuncArgSize";
/// The size of a call's result.
constexpr char FuncRetSize[] = "FuncRetSize";
}

namespace internal {

namespace KernelMDOp {
/// The operands of a kernel's node in `genx.kernel.internal`.
enum {
  FunctionRef,       ///< The kernel's function.
  OffsetInArgs,      ///< For each implicit argument, where it is within its by-value argument.
  ArgIndexes,        ///< For each argument in the IR, its position among the kernel's own.
  LinearizationArgs, ///< The arguments that were flattened, as `ArgLinearizationMDOp` nodes.
  BTIndices,         ///< For each argument, its index in the binding table.
  Last,              ///< The number of operands that every node has.
  IndirectCount = Last, ///< If it is there, how many stateless accesses are indirect.
  LastOptional       ///< The number of operands, with the optional one.
};
}

namespace ArgLinearizationMDOp {
/// The operands of the node for an aggregate argument that was flattened.
enum {
  Explicit,      ///< The aggregate.
  Linearization, ///< Its pieces, as `LinearizationMDOp` nodes.
  Last           ///< The number of operands.
};
}

namespace LinearizationMDOp {
/// The operands of the node for one piece of a flattened argument.
enum {
  Argument, ///< The argument that carries the piece.
  Offset,   ///< Where the piece is within the aggregate.
  Last      ///< The number of operands.
};
}

}
}

// The enums of the GPU dialect of MLIR 22. Symbols, strings, values and widths are MLIR's.
//
// mlir-tblgen accepts this file. enumgen needs no MLIR to read it.

include "mlir/IR/EnumAttr.td"

def GPU : Dialect {
  let name = "gpu";
  let cppNamespace = "::mlir::gpu";
}

class Case<string symbol, int value, string text = symbol> : I32EnumAttrCase<symbol, value, text>;
class WideCase<string symbol, int value, string text> : I64EnumAttrCase<symbol, value, text>;

let cppNamespace = GPU.cppNamespace in {
  let genSpecializedAttr = false in
  class Enum<string name, string doc, list<Case> cases> : I32EnumAttr<name, doc, cases>;

  // MLIR stores these as 64-bit integer attributes.
  class WideEnum<string name, string doc, list<WideCase> cases> : I64EnumAttr<name, doc, cases>;
}

// Written as `#gpu<dim x>`.
class BareAttr<EnumInfo held, string mnemonic> : EnumAttr<GPU, held, mnemonic> {
  let assemblyFormat = "$value";
}

def AddressSpace : Enum<"AddressSpace",
    "Which memory a value lives in.", [
  Case<"Global", 1, "global">,
  Case<"Workgroup", 2, "workgroup">,
  Case<"Private", 3, "private">,
]>;
def : EnumAttr<GPU, AddressSpace, "address_space"> {
  let assemblyFormat = "`<` $value `>`";
}

def AllReduceOperation : Enum<"AllReduceOperation",
    "How a reduction combines the values of its work items.", [
  Case<"ADD", 0, "add">,
  Case<"MUL", 1, "mul">,
  Case<"MINUI", 2, "minui">,
  Case<"MINSI", 3, "minsi">,
  Case<"MINNUMF", 4, "minnumf">,
  Case<"MAXUI", 5, "maxui">,
  Case<"MAXSI", 6, "maxsi">,
  Case<"MAXNUMF", 7, "maxnumf">,
  Case<"AND", 8, "and">,
  Case<"OR", 9, "or">,
  Case<"XOR", 10, "xor">,
  Case<"MINIMUMF", 11, "minimumf">,
  Case<"MAXIMUMF", 12, "maximumf">,
]>;
def : BareAttr<AllReduceOperation, "all_reduce_op">;

def BroadcastType : Enum<"BroadcastType",
    "Which lane of a subgroup a broadcast reads.", [
  Case<"first_active_lane", 0>,
  Case<"specific_lane", 1>,
]>;
def : BareAttr<BroadcastType, "broadcast">;

def CompilationTarget : Enum<"CompilationTarget",
    "How far a GPU module is compiled.", [
  Case<"Offload", 1, "offload">,
  Case<"Assembly", 2, "assembly">,
  Case<"Binary", 3, "bin">,
  Case<"Fatbin", 4, "fatbin">,
]>;

def Dimension : Enum<"Dimension",
    "An axis of the launch grid.", [
  Case<"x", 0>,
  Case<"y", 1>,
  Case<"z", 2>,
]>;
def : BareAttr<Dimension, "dim">;

def Prune2To4SpMatFlag : Enum<"Prune2To4SpMatFlag",
    "Whether a matrix is pruned to 2:4 sparsity, and whether that is checked.", [
  Case<"NONE", 0>,
  Case<"PRUNE_ONLY", 1>,
  Case<"PRUNE_AND_CHECK", 2>,
]>;
def : BareAttr<Prune2To4SpMatFlag, "prune_2to4_spmat_flag">;

def ShuffleMode : Enum<"ShuffleMode",
    "How a shuffle picks the lane to read from.", [
  Case<"XOR", 0, "xor">,
  Case<"UP", 2, "up">,
  Case<"DOWN", 1, "down">,
  Case<"IDX", 3, "idx">,
]>;
def : BareAttr<ShuffleMode, "shuffle_mode">;

def SpGEMMWorkEstimationOrComputeKind : Enum<"SpGEMMWorkEstimationOrComputeKind",
    "The phase of a sparse matrix product.", [
  Case<"WORK_ESTIMATION", 0>,
  Case<"COMPUTE", 1>,
]>;
def : BareAttr<SpGEMMWorkEstimationOrComputeKind, "spgemm_work_estimation_or_compute_kind">;

def TransposeMode : Enum<"TransposeMode",
    "Whether a matrix operand is transposed.", [
  Case<"NON_TRANSPOSE", 0>,
  Case<"TRANSPOSE", 1>,
  Case<"CONJUGATE_TRANSPOSE", 2>,
]>;
def : BareAttr<TransposeMode, "mat_transpose_mode">;

def MMAElementwiseOp : Enum<"MMAElementwiseOp",
    "An operation on each element of a matrix fragment.", [
  Case<"ADDF", 0, "addf">,
  Case<"MULF", 1, "mulf">,
  Case<"SUBF", 2, "subf">,
  Case<"MAXF", 3, "maxf">,
  Case<"MINF", 4, "minf">,
  Case<"DIVF", 5, "divf">,
  Case<"ADDI", 6, "addi">,
  Case<"MULI", 7, "muli">,
  Case<"SUBI", 8, "subi">,
  Case<"DIVS", 9, "divs">,
  Case<"DIVU", 10, "divu">,
  Case<"NEGATEF", 11, "negatef">,
  Case<"NEGATES", 12, "negates">,
  Case<"EXTF", 13, "extf">,
]>;
def : BareAttr<MMAElementwiseOp, "mma_element_wise">;

def MappingId : WideEnum<"MappingId",
    "The grid axis or linear index that a loop is mapped to.", [
  WideCase<"DimX", 0, "x">,
  WideCase<"DimY", 1, "y">,
  WideCase<"DimZ", 2, "z">,
  WideCase<"LinearDim0", 3, "linear_dim_0">,
  WideCase<"LinearDim1", 4, "linear_dim_1">,
  WideCase<"LinearDim2", 5, "linear_dim_2">,
  WideCase<"LinearDim3", 6, "linear_dim_3">,
  WideCase<"LinearDim4", 7, "linear_dim_4">,
  WideCase<"LinearDim5", 8, "linear_dim_5">,
  WideCase<"LinearDim6", 9, "linear_dim_6">,
  WideCase<"LinearDim7", 10, "linear_dim_7">,
  WideCase<"LinearDim8", 11, "linear_dim_8">,
  WideCase<"LinearDim9", 12, "linear_dim_9">,
]>;

def Processor : WideEnum<"Processor",
    "The hardware index that runs a parallel loop.", [
  WideCase<"BlockX", 0, "block_x">,
  WideCase<"BlockY", 1, "block_y">,
  WideCase<"BlockZ", 2, "block_z">,
  WideCase<"ThreadX", 3, "thread_x">,
  WideCase<"ThreadY", 4, "thread_y">,
  WideCase<"ThreadZ", 5, "thread_z">,
  WideCase<"Sequential", 6, "sequential">,
]>;

// The enums that vISA's kernel builder takes as operands. Names and values are those of Intel's
// graphics compiler 2.41.

// Kernels and variables

/// The kind of front end that a kernel comes from.
enum VISATarget {
  VISA_CM = 0,
  VISA_3D = 1,
};

/// The type of a variable's elements.
enum VISA_Type : unsigned char {
  ISA_TYPE_UD = 0,
  ISA_TYPE_D = 1,
  ISA_TYPE_UW = 2,
  ISA_TYPE_W = 3,
  ISA_TYPE_UB = 4,
  ISA_TYPE_B = 5,
  ISA_TYPE_DF = 6,
  ISA_TYPE_F = 7,
  ISA_TYPE_V = 8,
  ISA_TYPE_VF = 9,
  ISA_TYPE_BOOL = 10,
  ISA_TYPE_UQ = 11,
  ISA_TYPE_UV = 12,
  ISA_TYPE_Q = 13,
  ISA_TYPE_HF = 14,
  ISA_TYPE_BF = 15,
  ISA_TYPE_TF32 = 16,
  ISA_TYPE_HF8 = 17,
  ISA_TYPE_BF8 = 18,
  ISA_TYPE_E2M1 = 19,
  ISA_TYPE_NUM = 20,
};

/// The boundary on which a variable starts.
enum VISA_Align {
  ALIGN_UNDEF = 0,
  ALIGN_BYTE = 0,
  ALIGN_WORD = 1,
  ALIGN_DWORD = 2,
  ALIGN_QWORD = 3,
  ALIGN_OWORD = 4,
  ALIGN_GRF = 5,
  ALIGN_2_GRF = 6,
  ALIGN_HWORD = 7,
  ALIGN_32WORD = 8,
  ALIGN_64WORD = 9,
  ALIGN_TOTAL_NUM = 10,
};

/// The variables that every kernel has without declaring them.
enum PreDefined_Vars {
  PREDEFINED_NULL = 0,
  PREDEFINED_X = 1,
  PREDEFINED_Y = 2,
  PREDEFINED_GROUP_ID_X = 3,
  PREDEFINED_GROUP_ID_Y = 4,
  PREDEFINED_GROUP_ID_Z = 5,
  PREDEFINED_TSC = 6,
  PREDEFINED_R0 = 7,
  PREDEFINED_ARG = 8,
  PREDEFINED_RET = 9,
  PREDEFINED_FE_SP = 10,
  PREDEFINED_FE_FP = 11,
  PREDEFINED_HW_TID = 12,
  PREDEFINED_SR0 = 13,
  PREDEFINED_CR0 = 14,
  PREDEFINED_CE0 = 15,
  PREDEFINED_DBG = 16,
  PREDEFINED_COLOR = 17,
  PREDEFINED_IMPL_ARG_BUF_PTR = 18,
  PREDEFINED_LOCAL_ID_BUF_PTR = 19,
  PREDEFINED_MSG0 = 20,
  PREDEFINED_SCRATCHLOC = 21,
  PREDEFINED_VAR_INVALID = 22,
};

/// The surfaces that every kernel has without declaring them.
enum PreDefined_Surface {
  PREDEFINED_SURFACE_SLM = 0,
  PREDEFINED_SURFACE_STACK = 1,
  PREDEFINED_SURFACE_SCRATCH = 3,
  PREDEFINED_SURFACE_T252 = 4,
  PREDEFINED_SURFACE_T255 = 5,
  PREDEFINED_SURFACE_INVALID = 6,
};

/// What a label marks.
enum VISA_Label_Kind {
  LABEL_BLOCK = 0,
  LABEL_SUBROUTINE = 1,
  LABEL_FC = 2,
  LABEL_FUNCTION = 3,
  LABEL_DIVERGENT_RESOURCE_LOOP = 4,
};

/// Which end of a variable's life a `lifetime` instruction marks.
enum VISAVarLifetime {
  LIFETIME_START = 0,
  LIFETIME_END = 1,
};

// Instructions

/// The opcode of an instruction.
enum ISA_Opcode {
  ISA_RESERVED_0 = 0,
  ISA_ADD = 1,
  ISA_AVG = 2,
  ISA_DIV = 3,
  ISA_DP2 = 4,
  ISA_DP3 = 5,
  ISA_DP4 = 6,
  ISA_DPH = 7,
  ISA_EXP = 8,
  ISA_FRC = 9,
  ISA_LINE = 10,
  ISA_LOG = 11,
  ISA_MAD = 12,
  ISA_MULH = 13,
  ISA_LRP = 14,
  ISA_MOD = 15,
  ISA_MUL = 16,
  ISA_POW = 17,
  ISA_RNDD = 18,
  ISA_RNDU = 19,
  ISA_RNDE = 20,
  ISA_RNDZ = 21,
  ISA_SAD2 = 22,
  ISA_SIN = 23,
  ISA_COS = 24,
  ISA_SQRT = 25,
  ISA_RSQRT = 26,
  ISA_INV = 27,
  ISA_DPASW = 28,
  ISA_FCVT = 29,
  ISA_QF_CVT = 29,
  ISA_SRND = 30,
  ISA_LZD = 31,
  ISA_AND = 32,
  ISA_OR = 33,
  ISA_XOR = 34,
  ISA_NOT = 35,
  ISA_SHL = 36,
  ISA_SHR = 37,
  ISA_ASR = 38,
  ISA_CBIT = 39,
  ISA_ADDR_ADD = 40,
  ISA_MOV = 41,
  ISA_SEL = 42,
  ISA_SETP = 43,
  ISA_CMP = 44,
  ISA_MOVS = 45,
  ISA_FBL = 46,
  ISA_FBH = 47,
  ISA_SUBROUTINE = 48,
  ISA_LABEL = 49,
  ISA_JMP = 50,
  ISA_CALL = 51,
  ISA_RET = 52,
  ISA_OWORD_LD = 53,
  ISA_OWORD_ST = 54,
  ISA_MEDIA_LD = 55,
  ISA_MEDIA_ST = 56,
  ISA_GATHER = 57,
  ISA_SCATTER = 58,
  ISA_RESERVED_3B = 59,
  ISA_OWORD_LD_UNALIGNED = 60,
  ISA_RESERVED_3D = 61,
  ISA_RESERVED_3E = 62,
  ISA_RESERVED_3F = 63,
  ISA_SAMPLE = 64,
  ISA_SAMPLE_UNORM = 65,
  ISA_LOAD = 66,
  ISA_AVS = 67,
  ISA_VA = 68,
  ISA_FMINMAX = 69,
  ISA_BFE = 70,
  ISA_BFI = 71,
  ISA_BFREV = 72,
  ISA_ADDC = 73,
  ISA_SUBB = 74,
  ISA_GATHER4_TYPED = 75,
  ISA_SCATTER4_TYPED = 76,
  ISA_VA_SKL_PLUS = 77,
  ISA_SVM = 78,
  ISA_IFCALL = 79,
  ISA_FADDR = 80,
  ISA_FILE = 81,
  ISA_LOC = 82,
  ISA_RESERVED_53 = 83,
  ISA_VME_IME = 84,
  ISA_VME_SIC = 85,
  ISA_VME_FBR = 86,
  ISA_VME_IDM = 87,
  ISA_RESERVED_58 = 88,
  ISA_BARRIER = 89,
  ISA_SAMPLR_CACHE_FLUSH = 90,
  ISA_WAIT = 91,
  ISA_FENCE = 92,
  ISA_RAW_SEND = 93,
  ISA_RESERVED_5E = 94,
  ISA_YIELD = 95,
  ISA_NBARRIER = 96,
  ISA_RESERVED_61 = 97,
  ISA_RESERVED_62 = 98,
  ISA_RESERVED_63 = 99,
  ISA_RESERVED_64 = 100,
  ISA_RESERVED_65 = 101,
  ISA_RESERVED_66 = 102,
  ISA_FCALL = 103,
  ISA_FRET = 104,
  ISA_SWITCHJMP = 105,
  ISA_SAD2ADD = 106,
  ISA_PLANE = 107,
  ISA_GOTO = 108,
  ISA_3D_SAMPLE = 109,
  ISA_3D_LOAD = 110,
  ISA_3D_GATHER4 = 111,
  ISA_3D_INFO = 112,
  ISA_3D_RT_WRITE = 113,
  ISA_3D_URB_WRITE = 114,
  ISA_3D_TYPED_ATOMIC = 115,
  ISA_GATHER4_SCALED = 116,
  ISA_SCATTER4_SCALED = 117,
  ISA_RESERVED_76 = 118,
  ISA_RESERVED_77 = 119,
  ISA_GATHER_SCALED = 120,
  ISA_SCATTER_SCALED = 121,
  ISA_RAW_SENDS = 122,
  ISA_LIFETIME = 123,
  ISA_SBARRIER = 124,
  ISA_DWORD_ATOMIC = 125,
  ISA_SQRTM = 126,
  ISA_DIVM = 127,
  ISA_ROL = 128,
  ISA_ROR = 129,
  ISA_DP4A = 130,
  ISA_DPAS = 131,
  ISA_ADD3 = 132,
  ISA_BFN = 133,
  ISA_QW_GATHER = 134,
  ISA_QW_SCATTER = 135,
  ISA_RESERVED_88 = 136,
  ISA_LSC_UNTYPED = 137,
  ISA_LSC_TYPED = 138,
  ISA_LSC_FENCE = 139,
  ISA_RESERVED_8C = 140,
  ISA_RESERVED_8D = 141,
  ISA_RESERVED_8E = 142,
  ISA_RESERVED_8F = 143,
  ISA_RESERVED_90 = 144,
  ISA_MADW = 145,
  ISA_ADD3O = 146,
  ISA_RAW_SENDG = 147,
  ISA_BREAKPOINT = 148,
  ISA_SHFL_IDX4 = 149,
  ISA_TANH = 150,
  ISA_SIGM = 151,
  ISA_LFSR = 152,
  ISA_BDPAS = 153,
  ISA_DNSCL = 154,
  ISA_INVM = 155,
  ISA_RSQTM = 156,
  ISA_NUM_OPCODE = 157,
  ISA_OPCODE_ENUM_SIZE = 255,
};

/// How many channels an instruction runs on.
enum VISA_Exec_Size {
  EXEC_SIZE_1 = 0,
  EXEC_SIZE_2 = 1,
  EXEC_SIZE_4 = 2,
  EXEC_SIZE_8 = 3,
  EXEC_SIZE_16 = 4,
  EXEC_SIZE_32 = 5,
  EXEC_SIZE_ILLEGAL = 6,
};

/// Where in the execution mask an instruction's channels start. `NM` cases ignore the mask.
enum VISA_EMask_Ctrl {
  vISA_EMASK_M1 = 0,
  vISA_EMASK_M2 = 1,
  vISA_EMASK_M3 = 2,
  vISA_EMASK_M4 = 3,
  vISA_EMASK_M5 = 4,
  vISA_EMASK_M6 = 5,
  vISA_EMASK_M7 = 6,
  vISA_EMASK_M8 = 7,
  vISA_EMASK_M1_NM = 8,
  vISA_EMASK_M2_NM = 9,
  vISA_EMASK_M3_NM = 10,
  vISA_EMASK_M4_NM = 11,
  vISA_EMASK_M5_NM = 12,
  vISA_EMASK_M6_NM = 13,
  vISA_EMASK_M7_NM = 14,
  vISA_EMASK_M8_NM = 15,
  vISA_NUM_EMASK = 16,
};

/// What is done to an operand as it is read or written.
enum VISA_Modifier {
  MODIFIER_NONE = 0,
  MODIFIER_ABS = 1,
  MODIFIER_NEG = 2,
  MODIFIER_NEG_ABS = 3,
  MODIFIER_SAT = 4,
  MODIFIER_NOT = 5,
};

/// The relation that a comparison tests.
enum VISA_Cond_Mod {
  ISA_CMP_E = 0,
  ISA_CMP_NE = 1,
  ISA_CMP_G = 2,
  ISA_CMP_GE = 3,
  ISA_CMP_L = 4,
  ISA_CMP_LE = 5,
  ISA_CMP_UNDEF = 6,
};

/// How the bits of a predicate are combined.
enum VISA_PREDICATE_CONTROL {
  PRED_CTRL_NON = 0,
  PRED_CTRL_ANY = 1,
  PRED_CTRL_ALL = 2,
  PRED_CTRL_UNDEF = 3,
};

/// Whether a predicate is inverted.
enum VISA_PREDICATE_STATE {
  PredState_NO_INVERSE = 0,
  PredState_INVERSE = 1,
};

/// Whether `ISA_FMINMAX` takes the lesser or the greater value.
enum CISA_MIN_MAX_SUB_OPCODE {
  CISA_DM_FMIN = 0,
  CISA_DM_FMAX = 1,
};

/// The element format of a matrix operand of `dpas`.
enum class GenPrecision : unsigned char {
  INVALID = 0,
  U1 = 1,
  S1 = 2,
  U2 = 3,
  S2 = 4,
  U4 = 5,
  S4 = 6,
  U8 = 7,
  S8 = 8,
  BF16 = 9,
  FP16 = 10,
  BF8 = 11,
  TF32 = 12,
  HF8 = 14,
  E2M1 = 15,
  TOTAL_NUM = 16,
};

// Memory

/// The operation of an atomic message.
enum VISAAtomicOps {
  ATOMIC_ADD = 0,
  ATOMIC_SUB = 1,
  ATOMIC_INC = 2,
  ATOMIC_DEC = 3,
  ATOMIC_MIN = 4,
  ATOMIC_MAX = 5,
  ATOMIC_XCHG = 6,
  ATOMIC_CMPXCHG = 7,
  ATOMIC_AND = 8,
  ATOMIC_OR = 9,
  ATOMIC_XOR = 10,
  ATOMIC_IMIN = 11,
  ATOMIC_IMAX = 12,
  ATOMIC_PREDEC = 13,
  ATOMIC_FMAX = 16,
  ATOMIC_FMIN = 17,
  ATOMIC_FCMPWR = 18,
  ATOMIC_FADD = 19,
  ATOMIC_FSUB = 20,
  ATOMIC_UNDEF = 21,
};

/// How many 16-byte words a block message moves.
enum VISA_Oword_Num {
  OWORD_NUM_1 = 0,
  OWORD_NUM_2 = 1,
  OWORD_NUM_4 = 2,
  OWORD_NUM_8 = 3,
  OWORD_NUM_16 = 4,
  OWORD_NUM_ILLEGAL = 5,
};

/// The size of each element that is gathered or scattered.
enum GATHER_SCATTER_ELEMENT_SIZE {
  GATHER_SCATTER_BYTE = 0,
  GATHER_SCATTER_WORD = 1,
  GATHER_SCATTER_DWORD = 2,
  GATHER_SCATTER_BYTE_UNDEF = 3,
};

/// The size of a block in a message to shared virtual memory.
enum VISA_SVM_Block_Type {
  SVM_BLOCK_TYPE_BYTE = 0,
  SVM_BLOCK_TYPE_DWORD = 1,
  SVM_BLOCK_TYPE_QWORD = 2,
};

/// How many blocks a message to shared virtual memory moves for each address.
enum VISA_SVM_Block_Num {
  SVM_BLOCK_NUM_1 = 0,
  SVM_BLOCK_NUM_2 = 1,
  SVM_BLOCK_NUM_4 = 2,
  SVM_BLOCK_NUM_8 = 3,
};

/// Which fields of a surface a media load reads.
enum MEDIA_LD_mod {
  MEDIA_LD_nomod = 0,
  MEDIA_LD_modified = 1,
  MEDIA_LD_top = 2,
  MEDIA_LD_bottom = 3,
  MEDIA_LD_top_mod = 4,
  MEDIA_LD_bottom_mod = 5,
  MEDIA_LD_Mod_NUM = 6,
};

/// One plane of a planar YUV surface.
enum CISA_PLANE_ID {
  CISA_PLANE_Y = 0,
  CISA_PLANE_UV = 1,
  CISA_PLANE_V = 2,
};

// The load/store cache

/// The operation of a load/store cache message.
enum LSC_OP {
  LSC_LOAD = 0,
  LSC_LOAD_STRIDED = 1,
  LSC_LOAD_QUAD = 2,
  LSC_LOAD_BLOCK2D = 3,
  LSC_STORE = 4,
  LSC_STORE_STRIDED = 5,
  LSC_STORE_QUAD = 6,
  LSC_STORE_BLOCK2D = 7,
  LSC_ATOMIC_IINC = 8,
  LSC_ATOMIC_IDEC = 9,
  LSC_ATOMIC_LOAD = 10,
  LSC_ATOMIC_STORE = 11,
  LSC_ATOMIC_IADD = 12,
  LSC_ATOMIC_ISUB = 13,
  LSC_ATOMIC_SMIN = 14,
  LSC_ATOMIC_SMAX = 15,
  LSC_ATOMIC_UMIN = 16,
  LSC_ATOMIC_UMAX = 17,
  LSC_ATOMIC_ICAS = 18,
  LSC_ATOMIC_FADD = 19,
  LSC_ATOMIC_FSUB = 20,
  LSC_ATOMIC_FMIN = 21,
  LSC_ATOMIC_FMAX = 22,
  LSC_ATOMIC_FCAS = 23,
  LSC_ATOMIC_AND = 24,
  LSC_ATOMIC_OR = 25,
  LSC_ATOMIC_XOR = 26,
  LSC_LOAD_STATUS = 27,
  LSC_STORE_UNCOMPRESSED = 28,
  LSC_CCS_UPDATE = 29,
  LSC_READ_STATE_INFO = 30,
  LSC_FENCE = 31,
  LSC_APNDCTR_ATOMIC_ADD = 40,
  LSC_APNDCTR_ATOMIC_SUB = 41,
  LSC_APNDCTR_ATOMIC_STORE = 42,
  LSC_ATOMIC_BFADD = 33,
  LSC_ATOMIC_BFSUB = 34,
  LSC_ATOMIC_BFMIN = 35,
  LSC_ATOMIC_BFMAX = 36,
  LSC_ATOMIC_BFCAS = 37,
  LSC_GET_WATCHPT = 45,
  LSC_SET_WATCHPT = 46,
  LSC_LOAD_ELEMENT_TEXTURE = 47,
  LSC_LOAD_ELEMENT_STATUS_TEXTURE = 48,
  LSC_LOAD_QUAD_MSRT = 49,
  LSC_STORE_QUAD_MSRT = 50,
  LSC_EXTENDED_CACHE_CTRL = 51,
  LSC_LOAD_QUAD_STATUS = 54,
  LSC_INVALID = 0xffffffff,
};

/// The memory unit that a load/store cache message goes to.
enum LSC_SFID {
  LSC_UGM = 0,
  LSC_UGML = 1,
  LSC_TGM = 2,
  LSC_SLM = 3,
  LSC_URB = 4,
};

/// What the addresses of a load/store cache message are relative to.
enum LSC_ADDR_TYPE {
  LSC_ADDR_TYPE_INVALID = 0,
  LSC_ADDR_TYPE_FLAT = 1,
  LSC_ADDR_TYPE_BSS = 2,
  LSC_ADDR_TYPE_SS = 3,
  LSC_ADDR_TYPE_BTI = 4,
  LSC_ADDR_TYPE_ARG = 5,
  LSC_ADDR_TYPE_SURF = 6,
};

/// The width of the addresses of a load/store cache message.
enum LSC_ADDR_SIZE {
  LSC_ADDR_SIZE_INVALID = 0,
  LSC_ADDR_SIZE_16b = 1,
  LSC_ADDR_SIZE_32b = 2,
  LSC_ADDR_SIZE_64b = 3,
  LSC_ADDR_SIZE_32bU = 4,
  LSC_ADDR_SIZE_32bS = 5,
};

/// What a fence does to the cache's lines.
enum LSC_FENCE_OP {
  LSC_FENCE_OP_NONE = 0,
  LSC_FENCE_OP_EVICT = 1,
  LSC_FENCE_OP_INVALIDATE = 2,
  LSC_FENCE_OP_DISCARD = 3,
  LSC_FENCE_OP_CLEAN = 4,
  LSC_FENCE_OP_FLUSHL3 = 5,
  LSC_FENCE_OP_TYPE6 = 6,
};

/// How far a fence makes earlier accesses visible.
enum LSC_SCOPE {
  LSC_SCOPE_GROUP = 0,
  LSC_SCOPE_LOCAL = 1,
  LSC_SCOPE_TILE = 2,
  LSC_SCOPE_GPU = 3,
  LSC_SCOPE_GPUS = 4,
  LSC_SCOPE_SYSREL = 5,
  LSC_SCOPE_SYSACQ = 6,
};

// The sampler

/// The operation of a 3D sampler message. Some numbers differ in meaning between platforms.
enum VISASampler3DSubOpCode {
  VISA_3D_SAMPLE = 0,
  VISA_3D_SAMPLE_B = 1,
  VISA_3D_SAMPLE_L = 2,
  VISA_3D_SAMPLE_C = 3,
  VISA_3D_SAMPLE_D = 4,
  VISA_3D_SAMPLE_B_C = 5,
  VISA_3D_SAMPLE_L_C = 6,
  VISA_3D_LD = 7,
  VISA_3D_GATHER4 = 8,
  VISA_3D_LOD = 9,
  VISA_3D_RESINFO = 10,
  VISA_3D_SAMPLEINFO = 11,
  VISA_3D_SAMPLE_KILLPIX = 12,
  VISA_3D_GATHER4_L = 13,
  VISA_3D_GATHER4_B = 14,
  VISA_3D_GATHER4_I = 15,
  VISA_3D_GATHER4_C = 16,
  VISA_3D_GATHER4_PO = 17,
  VISA_3D_GATHER4_PO_C = 18,
  VISA_3D_SAMPLE_D_C_MLOD = 17,
  VISA_3D_SAMPLE_MLOD = 18,
  VISA_3D_SAMPLE_C_MLOD = 19,
  VISA_3D_SAMPLE_D_C = 20,
  VISA_3D_GATHER4_I_C = 21,
  VISA_3D_GATHER4_L_C = 23,
  VISA_3D_SAMPLE_LZ = 24,
  VISA_3D_SAMPLE_C_LZ = 25,
  VISA_3D_LD_LZ = 26,
  VISA_3D_LD_L = 27,
  VISA_3D_LD2DMS_W = 28,
  VISA_3D_LD_MCS = 29,
  VISA_3D_SAMPLE_PO = 32,
  VISA_3D_SAMPLE_PO_B = 33,
  VISA_3D_SAMPLE_PO_L = 34,
  VISA_3D_SAMPLE_PO_C = 35,
  VISA_3D_SAMPLE_PO_D = 36,
  VISA_3D_SAMPLE_PO_L_C = 38,
  VISA_3D_GATHER4_PO_PACKED = 40,
  VISA_3D_GATHER4_PO_PACKED_L = 45,
  VISA_3D_GATHER4_PO_PACKED_B = 46,
  VISA_3D_GATHER4_PO_PACKED_I = 47,
  VISA_3D_GATHER4_PO_PACKED_C = 48,
  VISA_3D_GATHER4_PO_PACKED_I_C = 53,
  VISA_3D_GATHER4_PO_PACKED_L_C = 55,
  VISA_3D_SAMPLE_PO_LZ = 56,
  VISA_3D_SAMPLE_PO_C_LZ = 57,
  VISA_3D_SAMPLE_PO_B_C = 58,
  VISA_3D_SAMPLE_PO_D_C = 59,
  VISA_3D_TOTAL_NUM_OPS = 60,
};

/// A combination of the red, green, blue and alpha channels.
enum VISAChannelMask {
  CHANNEL_MASK_NOMASK = 0,
  CHANNEL_MASK_R = 1,
  CHANNEL_MASK_G = 2,
  CHANNEL_MASK_RG = 3,
  CHANNEL_MASK_B = 4,
  CHANNEL_MASK_RB = 5,
  CHANNEL_MASK_GB = 6,
  CHANNEL_MASK_RGB = 7,
  CHANNEL_MASK_A = 8,
  CHANNEL_MASK_RA = 9,
  CHANNEL_MASK_GA = 10,
  CHANNEL_MASK_RGA = 11,
  CHANNEL_MASK_BA = 12,
  CHANNEL_MASK_RBA = 13,
  CHANNEL_MASK_GBA = 14,
  CHANNEL_MASK_RGBA = 15,
  CHANNEL_MASK_NUM = 16,
};

/// The one channel that `gather4` reads.
enum VISASourceSingleChannel {
  VISA_3D_GATHER4_CHANNEL_R = 0,
  VISA_3D_GATHER4_CHANNEL_G = 1,
  VISA_3D_GATHER4_CHANNEL_B = 2,
  VISA_3D_GATHER4_CHANNEL_A = 3,
};

/// The depth and sampling of the channels that `sample_unorm` returns.
enum CHANNEL_OUTPUT_FORMAT {
  CHANNEL_16_BIT_FULL = 0,
  CHANNEL_16_BIT_DOWNSAMPLED = 1,
  CHANNEL_8_BIT_FULL = 2,
  CHANNEL_8_BIT_DOWNSAMPLED = 3,
  CHANNEL_OUTPUT_NUM = 4,
};

// Video scaling and analytics

/// The block of pixels that the adaptive video scaler returns.
enum AVSExecMode {
  AVS_16x4 = 0,
  AVS_8x4 = 1,
  AVS_16x8 = 2,
  AVS_4x4 = 3,
};

/// The depth and sampling of the adaptive video scaler's output.
enum OutputFormatControl {
  AVS_16_FULL = 0,
  AVS_16_DOWN_SAMPLE = 1,
  AVS_8_FULL = 2,
  AVS_8_DOWN_SAMPLE = 3,
};

/// The block of pixels that a convolution returns.
enum CONVExecMode {
  VA_CONV_16x4 = 0,
  VA_CONV_16x1 = 2,
};

/// The block of pixels that a one-pixel convolution returns.
enum CONV1PixelExecMode {
  VA_CONV1P_16x4 = 0,
  VA_CONV1P_16x1 = 2,
  VA_CONV1P_1x1 = 3,
};

/// The axis of a one-dimensional convolution.
enum Convolve1DDirection {
  VA_H_DIRECTION = 0,
  VA_V_DIRECTION = 1,
};

/// The largest kernel of a convolution that writes to memory.
enum CONVHDCRegionSize {
  VA_HDC_CONVOLVE_15x15 = 0,
  VA_HDC_CONVOLVE_31x31 = 1,
};

/// The depth of the pixels that a video analytics operation writes to memory.
enum HDCReturnFormat {
  VA_HDC_CONVOVLE_Y16 = 0,
  VA_HDC_CONVOLVE_Y8 = 1,
};

/// Whether to erode or to dilate.
enum EDMode {
  VA_ERODE = 4,
  VA_DILATE = 5,
};

/// The block of pixels that erosion or dilation returns.
enum EDExecMode {
  VA_ED_64x4 = 0,
  VA_ED_32x4 = 1,
  VA_ED_64x1 = 2,
  VA_ED_32x1 = 3,
};

/// Which extremes the min/max filter finds.
enum MMFEnableMode {
  VA_MINMAX_ENABLE = 0,
  VA_MAX_ENABLE = 1,
  VA_MIN_ENABLE = 2,
};

/// The block of pixels that the min/max filter returns.
enum MMFExecMode {
  VA_MMF_16x4 = 0,
  VA_MMF_16x1 = 2,
  VA_MMF_1x1 = 3,
};

/// The neighbourhoods for which local binary patterns are made.
enum LBPCreationMode {
  VA_3x3_AND_5x5 = 0,
  VA_3x3 = 1,
  VA_5x5 = 2,
};

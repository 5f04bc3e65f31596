// Stands in for MLIR's include files when there are none.
//
// It has MLIR's class, parameter and field names, so that an enums file reads the same with either.
// It holds what describes an enum, and none of the C++ that MLIR's classes assemble.

#ifndef ENUMGEN_BUILT_IN_TD
#define ENUMGEN_BUILT_IN_TD

def ins;
def outs;

class Trait;

class I<int width> { int bitwidth = width; }
foreach width = [1, 8, 16, 32, 64] in def I#width : I<width>;

class Documented<string text = ""> {
  string summary = text;
  string description = "";
}

// What an operation would need of an attribute: C++ that a file may set, and Rust has no use for.
class Attr {
  string constBuilderCall = "";
  string convertFromStorage = "";
  string defaultValue = "";
  string returnType = "";
  string storageType = "";
}

class Dialect : Documented {
  string name = ?;
  string cppNamespace = name;
  list<string> dependentDialects = [];
  dag discardableAttrs = (ins);
  code extraClassDeclaration = "";
  bit hasCanonicalizer = false;
  bit hasConstantMaterializer = false;
  bit hasNonDefaultDestructor = false;
  bit hasOperationAttrVerify = false;
  bit hasOperationInterfaceFallback = false;
  bit hasRegionArgAttrVerify = false;
  bit hasRegionResultAttrVerify = false;
  bit isExtensible = false;
  bit useDefaultAttributePrinterParser = false;
  bit useDefaultTypePrinterParser = false;
  bit usePropertiesForAttributes = true;
  bit useStrictPropertiesInAssemblyFormat = false;
}

// ---- Cases

class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  string symbol = sym;
  string str = strVal;
  int value = intVal;
  int width = widthVal;
}

class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : EnumCase<sym, intVal, strVal, intType.bitwidth>, Documented;

class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;
class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, intType.bitwidth>, Documented;

class MaskOfBit<int position, int width> {
  assert !and(!le(0, position), !gt(width, position)),
      "there is no bit " # position # " in an enum of " # width # " bits";
  int mask = !shl(1, !and(position, 63));
}

class MaskOfCases<list<BitEnumCaseBase> members> {
  int mask = !foldl(0, members, mask_so_far, member, !or(member.value, mask_so_far));
}

class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width>
    : BitEnumCaseBase<sym, MaskOfBit<pos, width>.mask, str, width>;
class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumCaseBase<sym, MaskOfCases<cases>.mask, str, cases[0].width>;
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, MaskOfBit<pos, intType.bitwidth>.mask, str>;
class BitEnumAttrCaseGroup<I intType, string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, MaskOfCases<cases>.mask, str>;

// ---- Enums

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width>
    : Documented<summaryValue> {
  string className = name;
  string cppNamespace = "";
  string cppType = !interleave([cppNamespace, className], "::");
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string underlyingType = !subst("N", !cast<string>(width), "uintN_t");

  // Names of C++ functions, which a file may set and Rust has no use for.
  string maxEnumValFnName = "";
  string stringToSymbolFnName = "";
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "";
  string underlyingToSymbolFnName = "";
}

class EnumAttrInfo<I intType, string name, string text, list<EnumCase> cases>
    : EnumInfo<name, text, cases, intType.bitwidth>, Attr {
  bit genSpecializedAttr = true;
  string specializedAttrClassName = name # "Attr";
  string parameterParser = ?;
  string parameterPrinter = "$_printer << " # symbolToStringFnName # "($_self)";
}

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = MaskOfCases<cases>.mask;
  string separator = "|";
  assert !ne(separator, !subst("|", "", !subst(",", "", separator))),
      "the separator must contain '|' or ',', since MLIR can parse no other";
  bit printBitEnumPrimaryGroups = false;
  bit printBitEnumQuoted = false;
}

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, summary, cases, width>;
class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<intType, name, summary, cases>;
class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;
let printBitEnumQuoted = true in
class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<intType, name, summary, cases>, BitEnumBase<cases>;

// ---- Attributes

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> : Documented<desc> {
  string cppType = type;
  string defaultValue = "";
  string parser = ?;
  string printer = ?;
}
class AttrParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;
class EnumParameter<EnumInfo enumInfo> : AttrParameter<enumInfo.cppType, ""> {
  let printer = !if(!isa<EnumAttrInfo>(enumInfo), !cast<EnumAttrInfo>(enumInfo).parameterPrinter, ?);
}

class InDialect<Dialect owner> { Dialect dialect = owner; }

class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : InDialect<dialect>, Documented, Attr {
  string attrName = "";
  string cppClassName = name # "Attr";
  string cppNamespace = dialect.cppNamespace;
  string mnemonic = ?;
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = false;
  dag parameters = (ins);
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
  bit genMnemonicAlias = false;
  bit genVerifyDecl = false;
}

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let summary = enumInfo.summary;
  let cppNamespace = enumInfo.cppNamespace;
  let mnemonic = name;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  // It is `$value` up to MLIR 22, and has angle brackets after that. The reader knows this text.
  let assemblyFormat = "depends on the version of MLIR";
}

// These wrap an enum for operations, and add nothing to it.
class OptionalAttr<Attr attr> : Attr, Documented;
class DefaultValuedAttr<Attr attr, string val> : Attr, Documented;
class DefaultValuedOptionalAttr<Attr attr, string val> : Attr, Documented;
class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case> : Attr, Documented;
class ConstantEnumCase<Attr attribute, string case> : Attr, Documented;
class EnumProp<EnumInfo enumInfo> : Attr, Documented;
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  bit storeInCustomAttribute = false;
}
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo>;
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm>;

// ---- 8 bits

class I8EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 8>;
class I8Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 8>;
class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 8>;
class I8BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym> : BitEnumAttrCaseGroup<I8, sym, cases, str>;
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I8, name, summary, cases>;

// ---- 16 bits

class I16EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 16>;
class I16Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 16>;
class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 16>;
class I16BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym> : BitEnumAttrCaseGroup<I16, sym, cases, str>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I16, name, summary, cases>;

// ---- 32 bits

class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I32EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I32, sym, str, val>;
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases> : IntEnumAttr<I32, name, summary, cases>;
class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 32>;
class I32BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym> : BitEnumAttrCaseGroup<I32, sym, cases, str>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I32, name, summary, cases>;

// ---- 64 bits

class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;
class I64EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I64, sym, str, val>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases> : IntEnumAttr<I64, name, summary, cases>;
class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 64>;
class I64BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym> : BitEnumAttrCaseGroup<I64, sym, cases, str>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I64, name, summary, cases>;

#endif

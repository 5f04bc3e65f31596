include "mlir/IR/EnumAttr.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def Toy_Space : I32Enum<"Space", "Where a buffer lives.", [
    I32EnumCase<"Global", 1, "global">,
    I32EnumCase<"Shared", 3, "shared">]> {
  let cppNamespace = "::toy";
}

def Toy_Access : I32BitEnum<"Access", "What a kernel may do to a buffer.", [
    I32BitEnumCaseNone<"none">,
    I32BitEnumCaseBit<"read", 0>,
    I32BitEnumCaseBit<"write", 1>]> {
  let cppNamespace = "::toy";
}

let assemblyFormat = "`<` $value `>`" in {
  def Toy_SpaceAttr : EnumAttr<Toy_Dialect, Toy_Space, "space">;
  def Toy_AccessAttr : EnumAttr<Toy_Dialect, Toy_Access, "access">;
}

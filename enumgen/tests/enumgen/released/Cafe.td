include "mlir/IR/EnumAttr.td"

def Cafe : Dialect {
  let name = "cafe";
  let cppNamespace = "::cafe";
}

let cppNamespace = "::cafe" in {
  def Roast : I32EnumAttr<"Roast", "How dark the beans are.", [
    I32EnumAttrCase<"Light", 0, "light">, I32EnumAttrCase<"Dark", 3, "dark">, I32EnumAttrCase<"French", 3, "french">]>;

  defvar milk = I64BitEnumCaseBit<"Milk", 0, "milk">;
  defvar foam = I64BitEnumCaseBit<"Foam", 63, "foam">;
  def Topping : I64BitEnum<"Topping", "", [
      I64BitEnumCaseNone<"None", "none">, milk, foam, BitEnumCaseGroup<"Latte", [milk, foam], "latte">]> {
    let separator = ",";
    let printBitEnumPrimaryGroups = 1;
  }
}

def : EnumAttr<Cafe, Topping, "topping"> { let assemblyFormat = "`<` $value `>`"; }

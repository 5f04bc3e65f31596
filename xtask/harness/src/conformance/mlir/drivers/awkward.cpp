// The dialect of fixtures/Awkward.td. Each included file is the output of a back end of mlir-tblgen.

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/DialectImplementation.h>

#include "dialect-decls.inc"
#include "enum-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"

#include "dialect-defs.inc"
#include "enum-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-defs.inc"

void demo::awkward::Awkward::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "attrdef-defs.inc"
      >();
}

void registerAwkward(mlir::DialectRegistry &registry) { registry.insert<demo::awkward::Awkward>(); }

// Reads lines of a class's name and an attribute, and answers each with what MLIR makes of it.
//
// The dialects' headers would take minutes to compile. So each class is only declared, and the
// linker finds its identity or its `classof` in MLIR. A class that MLIR lacks has a null address.

#include <iostream>
#include <map>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/IR/Attributes.h>
#include <mlir/IR/Diagnostics.h>
#include <mlir/IR/DialectRegistry.h>
#include <mlir/InitAllDialects.h>

using Test = std::function<bool(mlir::Attribute)>;

std::map<std::string, Test> classes;

Test hasIdentity(mlir::SelfOwningTypeID *id) {
  return id ? Test([id](mlir::Attribute found) { return found.getTypeID() == *id; }) : nullptr;
}

#define DIALECT_ATTRIBUTE(space, name)                                                             \
  namespace space {                                                                                \
  class name;                                                                                      \
  }                                                                                                \
  template <> struct mlir::detail::TypeIDResolver<space::name> {                                   \
    [[gnu::weak]] static SelfOwningTypeID id;                                                      \
  };                                                                                               \
  namespace space {                                                                                \
  auto known##name = classes[#space "::" #name] =                                                  \
      hasIdentity(&::mlir::detail::TypeIDResolver<name>::id);                                      \
  }

#define INTEGER_ATTRIBUTE(space, name)                                                             \
  namespace space {                                                                                \
  struct name {                                                                                    \
    [[gnu::weak]] static bool classof(::mlir::Attribute);                                          \
  };                                                                                               \
  auto known##name = classes[#space "::" #name] = &name::classof;                                  \
  }

void registerAwkward(mlir::DialectRegistry &);

int main() {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  registerAwkward(registry);
  mlir::MLIRContext context(registry);
  mlir::ScopedDiagnosticHandler quiet(&context, [](mlir::Diagnostic &) {});
  for (std::string name, text; std::cin >> name >> std::ws && std::getline(std::cin, text);) {
    mlir::Attribute attribute = mlir::parseAttribute(text, &context);
    std::string printed;
    llvm::raw_string_ostream(printed) << attribute;
    bool readsBack = attribute && mlir::parseAttribute(printed, &context) == attribute;
    const char *verdict = !attribute                  ? "rejected"
                          : !classes[name]            ? "no-such-class"
                          : !classes[name](attribute) ? "another-class"
                          : !readsBack                ? "misprinted"
                                                      : "accepted";
    std::cout << verdict << ' ' << printed << '\n';
  }
}

// Answers each name with its ID and whether it is overloaded.

#include <iostream>
#include <llvm/IR/Intrinsics.h>

int main() {
  for (std::string name; std::getline(std::cin, name);) {
    llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(name);
    std::cout << name << ' ' << id << ' ' << (id && llvm::Intrinsic::isOverloaded(id)) << '\n';
  }
}

// Answers questions about mlir-tblgen's enums. `enums.rs` beside this answers them about ours.
#include <iostream>
#include <vector>

template <class Cases, class Stringify, class Symbolize, class FromValue, class Complement>
std::string answer(char kind, const std::string &argument, Cases cases, uint64_t max,
                   Stringify stringify, Symbolize symbolize, FromValue fromValue,
                   Complement complement) {
  if (kind == 'c') {
    std::string values;
    for (auto value : cases)
      values += std::to_string(uint64_t(value)) + " ";
    return values + "max " + std::to_string(max);
  }
  auto value = kind == 's' ? symbolize(llvm::fromHex(argument)) : fromValue(std::stoull(argument));
  if (!value)
    return "none";
  return std::to_string(uint64_t(*value)) + " `" + std::string(stringify(*value)) + "` " +
         std::to_string(uint64_t(complement(*value)));
}

extern std::string (*const enums[])(char, const std::string &);

int main() {
  size_t index;
  std::string question;
  while (std::cin >> index >> question)
    std::cout << enums[index](question[0], question.substr(1)) << '\n';
}

// The far side of the zeInfo suites: LLVM's YAML I/O over the types in types.inc.
//
//   (nothing)     reads `s HEX` or `f BITS` lines, and prints each as a YAML document
//   rewrite FILE  reads a document and prints it
//   read FILE     only reads it
//   time FILE N   prints the nanoseconds that N readings take, then N writings

#include <bit>
#include <chrono>
#include <iostream>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/YAMLTraits.h>

#include "types.inc"

template <class T> static std::string written(T &value) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::yaml::Output output(stream, nullptr, /*WrapColumn=*/0);
  output << value;
  return text;
}

static ze::Container parsed(llvm::StringRef text) {
  ze::Container document;
  llvm::yaml::Input input(text);
  input >> document;
  if (input.error())
    std::exit(1);
  return document;
}

template <class T> struct Single {
  T value;
};

template <class T> struct llvm::yaml::MappingTraits<Single<T>> {
  static void mapping(IO &io, Single<T> &single) { io.mapRequired("value", single.value); }
};

static void spell() {
  for (std::string line; std::getline(std::cin, line);) {
    if (line[0] == 's') {
      Single<std::string> single{llvm::fromHex(line.substr(2))};
      std::cout << written(single);
    } else {
      Single<float> single{std::bit_cast<float>(uint32_t(std::stoul(line.substr(2))))};
      std::cout << written(single);
    }
  }
}

template <class Job> static void time(int times, Job job) {
  auto start = std::chrono::steady_clock::now();
  for (int done = 0; done < times; ++done)
    job();
  std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count() << "\n";
}

int main(int count, char **arguments) {
  if (count == 1)
    return spell(), 0;
  std::string mode = arguments[1];
  auto file = llvm::MemoryBuffer::getFile(arguments[2]);
  if (!file)
    return 1;
  llvm::StringRef text = (*file)->getBuffer();
  ze::Container document = parsed(text);
  if (mode == "rewrite")
    std::cout << written(document);
  if (mode == "time") {
    time(std::stoi(arguments[3]), [&] { parsed(text); });
    time(std::stoi(arguments[3]), [&] { written(document); });
  }
}

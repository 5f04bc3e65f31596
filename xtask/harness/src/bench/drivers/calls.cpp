// Times calls of one of mlir-tblgen's functions. `calls.rs` beside this does the same for ours.
#include <chrono>
#include <iostream>
#include <vector>

template <class Prepare, class Call> void timeCalls(Prepare prepare, Call call) {
  std::vector<decltype(prepare(std::string()))> inputs;
  for (std::string line; std::getline(std::cin, line);)
    inputs.push_back(prepare(line));
  auto best = std::chrono::nanoseconds::max();
  uint64_t sum;
  for (int round = 0; round < 20; ++round) {
    auto start = std::chrono::steady_clock::now();
    sum = 0;
    for (auto &input : inputs)
      sum += call(input);
    best = std::min(best, std::chrono::steady_clock::now() - start);
  }
  std::cout << best.count() << ' ' << sum;
}

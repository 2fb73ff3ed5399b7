#pragma once

#include <chrono>
#include <deque>
#include <string>

#include "eval/value.h"

namespace flambdascope::eval {

class Machine;

// A buffer on one of the three standard descriptors. There are no others.
struct Channel {
  int64_t descriptor = 0;
  bool is_output = false;
  bool is_open = true;
  bool is_buffered = true;
  std::string buffer{};  // Not yet flushed; or read from the host, of which `consumed` bytes are used.
  size_t consumed = 0;
  int64_t position = 0;
};

class Channels {
 public:
  explicit Channels(const RunOptions& options) : options_(options) {}

  void flush(Channel& channel);
  // Reads more into the buffer, and gives whether there was more.
  auto refill(Channel& channel) -> bool;
  // Hands text to the host, up to the limit on output.
  void deliver(Stream stream, std::string_view text);
  // Delivers what a run that was cut short had not flushed.
  void salvage();

  std::deque<Channel> all;
  // Time spent waiting for input is not the program's.
  std::chrono::steady_clock::duration waited{};

 private:
  auto deliver_within_limit(Stream stream, std::string_view text) -> bool;

  const RunOptions& options_;
  uint64_t delivered_ = 0;
};

// For the externals that take a channel.
void write_to_channel(Machine& machine, Value channel, std::string_view bytes);
// Gives fewer bytes only at the end of the input.
auto read_from_channel(Machine& machine, Value channel, size_t count) -> std::string;

}  // namespace flambdascope::eval

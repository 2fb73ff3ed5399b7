#include "eval/runtime/channels.h"

#include <fmt/format.h>

#include "eval/runtime/registry.h"

namespace flambdascope::eval {
namespace {

constexpr size_t buffer_size = 65536;
constexpr uint32_t channel_form = Header::form(tags::custom, Payload::channel);
constexpr size_t channel_limit = 1024;

auto stream_of(const Channel& channel) -> Stream {
  return channel.descriptor == 2 ? Stream::err : Stream::out;
}

auto channel_of(Machine& machine, Value value) -> Channel& {
  return machine.channels
      .all[static_cast<size_t>(payload_of(machine, value, channel_form, "a channel")[0].bits)];
}

auto usable(Machine& machine, Value value, bool is_output) -> Channel& {
  Channel& channel = channel_of(machine, value);
  const bool has_descriptor =
      is_output ? channel.descriptor == 1 || channel.descriptor == 2 : channel.descriptor == 0;
  if (!channel.is_open || channel.is_output != is_output || !has_descriptor) {
    raise_with(machine, "Sys_error", "Bad file descriptor");
  }
  return channel;
}

auto channel_value(Machine& machine, size_t index) -> Value {
  return make_filled(machine, channel_form, 1, {index});
}

template <bool is_output>
auto open_descriptor(Machine& machine, Int descriptor) -> Value {
  if (machine.channels.all.size() == channel_limit) raise_with(machine, "Sys_error", "Too many open files");
  machine.channels.all.push_back({descriptor, is_output});
  return channel_value(machine, machine.channels.all.size() - 1);
}

auto open_output_channels(Machine& machine, Value /*unit*/) -> Value {
  Value list = unit;
  for (size_t index = 0; const Channel& channel : machine.channels.all) {
    if (channel.is_output && channel.is_open)
      list = make_block(machine, 0, {channel_value(machine, index), list});
    ++index;
  }
  return list;
}

void output(Machine& machine, Value channel, Bytes bytes, Int start, Int count) {
  const Bytes part = stretch(machine, bytes, start, count);
  write_to_channel(machine, channel, {part.data(), part.size()});
}

void output_big_endian(Machine& machine, Value channel, Int number, size_t length) {
  const auto bytes = std::bit_cast<std::array<char, 8>>(std::byteswap(number));
  write_to_channel(machine, channel,
                   std::string_view(bytes.data(), bytes.size()).substr(bytes.size() - length));
}

auto input_big_endian(Machine& machine, Value channel, size_t length) -> Int {
  const std::string bytes = read_from_channel(machine, channel, length);
  if (bytes.size() < length) raise_constant(machine, "End_of_file");
  uint32_t number = 0;
  for (const char byte : bytes) number = (number << 8U) | static_cast<unsigned char>(byte);
  return static_cast<int32_t>(number);
}

auto unread(const Channel& channel) -> Text { return Text(channel.buffer).substr(channel.consumed); }

auto take(Channel& channel, size_t count) -> Text {
  const Text taken = unread(channel).substr(0, count);
  channel.consumed += taken.size();
  channel.position += static_cast<int64_t>(taken.size());
  return taken;
}

auto input(Machine& machine, Value value, Bytes bytes, Int start, Int count) -> size_t {
  Channel& channel = usable(machine, value, false);
  const Bytes part = stretch(machine, bytes, start, count);
  if (unread(channel).empty() && !part.empty()) machine.channels.refill(channel);
  return take(channel, part.size()).copy(part.data(), part.size());
}

// The length of the next line with its newline, or minus the bytes at hand if none is in reach.
auto scan_line(Machine& machine, Value value) -> Int {
  Channel& channel = usable(machine, value, false);
  do {
    const size_t end = unread(channel).find('\n');
    if (end != Text::npos) return static_cast<Int>(end + 1);
  } while (unread(channel).size() < buffer_size && machine.channels.refill(channel));
  return -static_cast<Int>(unread(channel).size());
}

void flush(Machine& machine, Value value) {
  Channel& channel = channel_of(machine, value);
  if (channel.is_output) machine.channels.flush(channel);
}

[[noreturn]] void refuse_seek(Machine& machine) { raise_with(machine, "Sys_error", "Illegal seek"); }

}  // namespace

auto Channels::deliver_within_limit(Stream stream, std::string_view text) -> bool {
  const auto length =
      static_cast<size_t>(std::min<uint64_t>(text.size(), options_.limits.output_bytes - delivered_));
  delivered_ += length;
  if (options_.output && length > 0) options_.output(stream, text.substr(0, length));
  return length == text.size();
}

void Channels::deliver(Stream stream, std::string_view text) {
  if (deliver_within_limit(stream, text)) return;
  throw Stop{Ending::limit, fmt::format("The program printed more than the limit of {} bytes.",
                                        options_.limits.output_bytes)};
}

void Channels::flush(Channel& channel) { deliver(stream_of(channel), std::exchange(channel.buffer, {})); }

void Channels::salvage() {
  for (Channel& channel : all) {
    if (channel.is_output) deliver_within_limit(stream_of(channel), std::exchange(channel.buffer, {}));
  }
}

auto Channels::refill(Channel& channel) -> bool {
  const auto start = std::chrono::steady_clock::now();
  const std::string more = options_.input ? options_.input() : "";
  waited += std::chrono::steady_clock::now() - start;
  channel.buffer.erase(0, std::exchange(channel.consumed, 0));
  channel.buffer += more;
  return !more.empty();
}

void write_to_channel(Machine& machine, Value value, std::string_view bytes) {
  Channel& channel = usable(machine, value, true);
  channel.buffer += bytes;
  channel.position += static_cast<int64_t>(bytes.size());
  if (!channel.is_buffered || channel.buffer.size() >= buffer_size) machine.channels.flush(channel);
}

auto read_from_channel(Machine& machine, Value value, size_t count) -> std::string {
  Channel& channel = usable(machine, value, false);
  std::string bytes;
  do {
    bytes += take(channel, count - bytes.size());
    machine.heap.require_room(bytes.size() / sizeof(Value));
  } while (bytes.size() < count && machine.channels.refill(channel));
  return bytes;
}

void define_channels(Registry& registry) {
  registry.add("caml_ml_open_descriptor_in", open_descriptor<false>);
  registry.add("caml_ml_open_descriptor_out", open_descriptor<true>);
  registry.add("caml_ml_out_channels_list", open_output_channels);
  registry.add(
      "caml_ml_close_channel", +[](Machine& m, Value value) {
        channel_of(m, value).is_open = false;
        channel_of(m, value).buffer.clear();
        channel_of(m, value).consumed = 0;
      });

  registry.add("caml_ml_flush", flush);
  registry.add({"caml_ml_output", "caml_ml_output_bytes"}, output);
  registry.add(
      "caml_ml_output_char", +[](Machine& m, Value channel, Int c) { output_big_endian(m, channel, c, 1); });
  registry.add(
      "caml_ml_output_int", +[](Machine& m, Value channel, Int n) { output_big_endian(m, channel, n, 4); });
  registry.add("caml_ml_input", input);
  registry.add(
      "caml_ml_input_char", +[](Machine& m, Value channel) { return input_big_endian(m, channel, 1); });
  registry.add(
      "caml_ml_input_int", +[](Machine& m, Value channel) { return input_big_endian(m, channel, 4); });
  registry.add("caml_ml_input_scan_line", scan_line);

  // The standard channels behave as pipes.
  registry.add(
      {"caml_ml_pos_in", "caml_ml_pos_out"}, +[](Machine& m, Value c) { return channel_of(m, c).position; });
  registry.add(
      {"caml_ml_pos_in_64", "caml_ml_pos_out_64"},
      +[](Machine& m, Value c) { return Int64{channel_of(m, c).position}; });
  registry.add(
      {"caml_ml_seek_in", "caml_ml_seek_out", "caml_ml_seek_in_64", "caml_ml_seek_out_64"},
      +[](Machine& m, Value, Value) { refuse_seek(m); });
  registry.add(
      {"caml_ml_channel_size", "caml_ml_channel_size_64"}, +[](Machine& m, Value) { refuse_seek(m); });
  registry.add("caml_sys_isatty", +[](Value) { return false; });
  registry.add({"caml_ml_set_binary_mode", "caml_ml_set_channel_name"}, +[](Value, Value) {});
  registry.add("caml_ml_is_binary_mode", +[](Value) { return true; });
  registry.add(
      "caml_ml_is_buffered", +[](Machine& m, Value channel) { return channel_of(m, channel).is_buffered; });
  registry.add(
      "caml_ml_set_buffered", +[](Machine& m, Value channel, Int is_buffered) {
        channel_of(m, channel).is_buffered = is_buffered != 0;
        if (is_buffered == 0) flush(m, channel);
      });
}

}  // namespace flambdascope::eval

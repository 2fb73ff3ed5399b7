#include <cmath>
#include <cstring>

#include "eval/runtime/registry.h"

// `Digest`: MD5 as in RFC 1321, which also seeds `Random`, and BLAKE2b as in RFC 7693.
namespace flambdascope::eval {
namespace {

template <class Word, size_t count>
auto bytes_of_words(const std::array<Word, count>& words) -> std::string {
  const auto bytes = std::bit_cast<std::array<char, sizeof words>>(words);
  return {bytes.begin(), bytes.end()};
}

using Md5State = std::array<uint32_t, 4>;

void md5_block(Md5State& state, const char* block) {
  static const auto sines = [] {
    std::array<uint32_t, 64> table{};
    for (int i = 1; uint32_t& entry : table)
      entry = static_cast<uint32_t>(std::ldexp(std::fabs(std::sin(i++)), 32));
    return table;
  }();
  constexpr std::array<int, 16> rotations = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
  std::array<uint32_t, 16> words{};
  std::memcpy(words.data(), block, sizeof words);
  auto [a, b, c, d] = state;
  for (size_t step = 0; step < sines.size(); ++step) {
    const size_t round = step / 16;
    const uint32_t mixed = std::array{(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)}[round];
    const size_t word = std::array{step, 5 * step + 1, 3 * step + 5, 7 * step}[round] % 16;
    const uint32_t next =
        b + std::rotl(a + mixed + sines[step] + words[word], rotations[4 * round + step % 4]);
    a = std::exchange(d, std::exchange(c, std::exchange(b, next)));
  }
  state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d};
}

auto md5(Machine& machine, Text message) -> std::string {
  constexpr size_t block = 64;
  machine.spend(message.size());
  Md5State state = {0x67452301U, 0xefcdab89U, 0x98badcfeU, 0x10325476U};
  const size_t whole = message.size() / block * block;
  for (size_t at = 0; at < whole; at += block) md5_block(state, &message[at]);
  std::string tail = std::string(message.substr(whole)) + '\x80';
  tail.resize((tail.size() + 8 + block - 1) / block * block - 8);
  tail += bytes_of_words(std::array{uint64_t{message.size()} * 8});
  for (size_t at = 0; at < tail.size(); at += block) md5_block(state, &tail[at]);
  return bytes_of_words(state);
}

auto md5_of_channel(Machine& machine, Value channel, Int count) -> std::string {
  const std::string bytes = read_from_channel(
      machine, channel, count < 0 ? SIZE_MAX : static_cast<size_t>(std::min<Int>(count, INT32_MAX)));
  if (count >= 0 && std::ssize(bytes) < count) raise_constant(machine, "End_of_file");
  return md5(machine, bytes);
}

class Blake2 {
 public:
  Blake2() = default;
  Blake2(Int length, Text key) : state_(initial) {
    key = key.substr(0, 64);
    state_[0] ^= 0x01010000U | (uint64_t{key.size()} << 8U) | static_cast<uint8_t>(length);
    if (!key.empty()) add(std::string(key) + std::string(block_.size() - key.size(), '\0'));
  }

  void add(Text bytes) {
    for (const char byte : bytes) {
      if (count_ > 0 && count_ % block_.size() == 0) compress(false);
      block_[count_++ % block_.size()] = byte;
    }
  }
  auto finish(Int length) -> std::string {
    compress(true);
    return bytes_of_words(state_).substr(0, static_cast<uint8_t>(length));
  }

 private:
  using Words = std::array<uint64_t, 16>;
  static constexpr std::array<uint64_t, 8> initial = {
      0x6a09e667f3bcc908U, 0xbb67ae8584caa73bU, 0x3c6ef372fe94f82bU, 0xa54ff53a5f1d36f1U,
      0x510e527fade682d1U, 0x9b05688c2b3e6c1fU, 0x1f83d9abfb41bd6bU, 0x5be0cd19137e2179U};
  // The order in which each round takes the message's words, a digit each from the left.
  static constexpr std::array<uint64_t, 10> schedule = {
      0x0123456789abcdefU, 0xea489fd61c02b753U, 0xb8c052fdae367194U, 0x7931dcbe265a40f8U,
      0x905724afe1bc683dU, 0x2c6a0b834d75fe19U, 0xc51fed4a0763928bU, 0xdb7ec13950f4862aU,
      0x6fe9b308c2d714a5U, 0xa2847615fb9e3cd0U};

  void compress(bool is_last) {
    const auto message = std::bit_cast<Words>(std::exchange(block_, {}));
    Words v{};
    std::ranges::copy(initial, std::ranges::copy(state_, v.begin()).out);
    v[12] ^= count_;
    if (is_last) v[14] = ~v[14];
    for (size_t round = 0; round < 12; ++round) {
      uint64_t order = schedule[round % schedule.size()];
      // The four columns, and then the four diagonals.
      for (size_t lane = 0; lane < 8; ++lane) {
        const auto at = [&](size_t row) -> uint64_t& { return v[4 * row + (lane + row * (lane / 4)) % 4]; };
        for (const auto& [first, second] : {std::pair{32, 24}, std::pair{16, 63}}) {
          order = std::rotl(order, 4);
          at(0) += at(1) + message[order & 15U];
          at(3) = std::rotr(at(3) ^ at(0), first);
          at(2) += at(3);
          at(1) = std::rotr(at(1) ^ at(2), second);
        }
      }
    }
    for (size_t i = 0; i < state_.size(); ++i) state_[i] ^= v[i] ^ v[i + 8];
  }

  std::array<uint64_t, 8> state_{};
  std::array<char, 128> block_{};
  uint64_t count_ = 0;
};

constexpr uint32_t blake2_form = Header::form(tags::custom, Payload::digest_state);
using Blake2Fields = std::array<Value, sizeof(Blake2) / sizeof(Value)>;

auto load_blake2(Machine& machine, Value value) -> Blake2 {
  Blake2Fields fields{};
  std::ranges::copy(payload_of(machine, value, blake2_form, "the state of a digest"), fields.begin());
  return std::bit_cast<Blake2>(fields);
}

auto part(Machine& machine, Bytes bytes, Int start, Int count) -> Text {
  const Bytes some = stretch(machine, bytes, start, count);
  return {some.data(), some.size()};
}

}  // namespace

void define_digests(Registry& registry) {
  registry.add(
      {"caml_md5_string", "caml_md5_bytes"},
      +[](Machine& m, Bytes bytes, Int start, Int count) { return md5(m, part(m, bytes, start, count)); });
  registry.add("caml_md5_chan", md5_of_channel);
  registry.add(
      {"caml_blake2_string", "caml_blake2_bytes"},
      +[](Machine& m, Int length, Text key, Bytes bytes, Int start, Int count) {
        Blake2 digest(length, key);
        digest.add(part(m, bytes, start, count));
        return digest.finish(length);
      });
  registry.add(
      "caml_blake2_create", +[](Machine& m, Int length, Text key) {
        return make_copy(m, blake2_form, std::bit_cast<Blake2Fields>(Blake2(length, key)));
      });
  registry.add(
      "caml_blake2_update", +[](Machine& m, Value state, Bytes bytes, Int start, Int count) {
        Blake2 digest = load_blake2(m, state);
        digest.add(part(m, bytes, start, count));
        std::ranges::copy(std::bit_cast<Blake2Fields>(digest), state.fields());
      });
  registry.add(
      "caml_blake2_final",
      +[](Machine& m, Value state, Int length) { return load_blake2(m, state).finish(length); });
}

}  // namespace flambdascope::eval

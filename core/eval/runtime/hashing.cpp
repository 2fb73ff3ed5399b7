#include <cstring>

#include "eval/runtime/bigarray.h"
#include "eval/runtime/registry.h"
#include "target/floating.h"

// `Hashtbl.hash`. The order of iteration over a table shows its results, so they are OCaml's exactly.
namespace flambdascope::eval {
namespace {

// MurmurHash3, fed 32 bits at a time.
class Murmur {
 public:
  explicit Murmur(int64_t seed) : state_(static_cast<uint32_t>(seed)) {}

  void add(uint32_t word) {
    state_ = std::rotl(state_ ^ (std::rotl(word * 0xcc9e2d51U, 15) * 0x1b873593U), 13) * 5 + 0xe6546b64U;
  }
  void add_64(uint64_t bits) {
    add(static_cast<uint32_t>(bits));
    add(static_cast<uint32_t>(bits >> 32U));
  }
  // Floats that compare equal hash alike.
  void add_float(int64_t bits) {
    const double number = floating::from_bits(bits);
    if (floating::is_nan(number)) return add_64(0x7ff0000000000001U);
    add_64(number == 0 ? 0 : static_cast<uint64_t>(bits));
  }
  void add_words_of(Text bytes) {
    for (size_t at = 0; at < bytes.size(); at += 4) {
      uint32_t word = 0;
      std::memcpy(&word, &bytes[at], std::min<size_t>(4, bytes.size() - at));
      add(word);
    }
  }
  void add_string(Text bytes) {
    add_words_of(bytes);
    state_ ^= size_of(bytes);
  }

  auto state() const -> uint32_t { return state_; }
  auto finish() const -> Int {
    uint32_t hash = (state_ ^ (state_ >> 16U)) * 0x85ebca6bU;
    hash = (hash ^ (hash >> 13U)) * 0xc2b2ae35U;
    return (hash ^ (hash >> 16U)) & 0x3fffffffU;
  }

 private:
  uint32_t state_;
};

// A word that fits in 32 bits gives those bits, so small integers hash alike at every width.
auto folded(int64_t word, Width width) -> uint32_t {
  return static_cast<uint32_t>(width == Width::bits64 ? word ^ (word >> 32U) ^ (word >> 63U) : word);
}

// Only the first 256 bytes count.
auto hash_bigarray(const Bigarray& array, Width width) -> uint32_t {
  using enum Bigarray::Element;
  Murmur hash(0);
  const size_t size = array.scalar_size();
  const size_t count =
      std::min(array.scalar_count(), array.kind == int_ || array.kind == nativeint ? 64 : 256 / size);
  if (size <= 2 && array.kind != float16) hash.add_words_of({array.bytes().data(), count * size});
  for (size_t i = 0; i < count && (size > 2 || array.kind == float16); ++i) {
    const double real = floating::from_bits(array.scalar(i));
    if (array.kind == int64) {
      hash.add_64(static_cast<uint64_t>(array.scalar(i)));
    } else if (!array.holds_floats()) {
      hash.add(folded(array.scalar(i), width));
    } else if (size == 8) {
      hash.add_float(array.scalar(i));
    } else {
      hash.add(floating::is_nan(real) ? 0x7f800001U
                                      : std::bit_cast<uint32_t>(static_cast<float>(real) + 0.0F));
    }
  }
  return hash.state();
}

// Breadth first, until `meaningful` numbers and strings are hashed or the queue has taken `total` values.
class Traversal {
 public:
  Traversal(Machine& machine, Int meaningful, Int total, Int seed)
      : machine_(machine),
        meaningful_(meaningful),
        capacity_(total < 0 || total > size_of(queue_) ? queue_.size() : static_cast<size_t>(total)),
        hash_(seed) {}

  auto run(Value root) -> Int {
    queue_[0] = root;
    for (size_t next = 0; next < end_ && meaningful_ > 0; ++next) visit(queue_[next]);
    return hash_.finish();
  }

 private:
  static constexpr int forward_limit = 1000;

  void count(uint32_t word) {
    hash_.add(word);
    --meaningful_;
  }

  void visit(Value value) {
    for (int hops = 0; value.has_tag(tags::forward) && value.size() > 0; value = value[0]) {
      if (++hops > forward_limit) return;
    }
    if (value.is_int()) return count(folded(value.naked(), machine_.width));
    switch (value.tag()) {
      case tags::string:
        machine_.spend(value.size() / 4);
        --meaningful_;
        return hash_.add_string(text_of(machine_, value));
      case tags::boxed_float:
      case tags::float_array:
        for (uint32_t i = 0; i < value.size() && meaningful_-- > 0; ++i) hash_.add_float(value[i].naked());
        return;
      case tags::object:
        return count(folded(int_of(machine_, fields_of(machine_, value, 2)[1]), machine_.width));
      case tags::custom:
        return visit_custom(value);
      // OCaml hashes the address of the code, which no program can rely on.
      case tags::closure:
      case tags::infix:
        machine_.observed_costs = true;
        return count(static_cast<uint32_t>(value[0].is_int() ? value[0].bits : 0));
      case tags::abstract:
      case tags::continuation:
        return;
      default:
        hash_.add(value.size() << 10U | value.tag());
        for (uint32_t i = 0; i < value.size() && end_ < capacity_; ++i) queue_[end_++] = value[i];
    }
  }

  void visit_custom(Value value) {
    const int64_t number = value[0].naked();
    if (value.form() == Bigarray::form)
      return count(hash_bigarray(Bigarray(machine_, value), machine_.width));
    if (value.form() == boxed_form(Kind::int64))
      return count(static_cast<uint32_t>(number ^ (number >> 32U)));
    if (value.detail() != static_cast<uint32_t>(Payload::digest_state)) count(folded(number, machine_.width));
  }

  Machine& machine_;
  std::array<Value, 256> queue_;
  Int meaningful_;
  size_t capacity_;
  size_t end_ = 1;
  Murmur hash_;
};

}  // namespace

void define_hashing(Registry& registry) {
  registry.add(
      "caml_hash", +[](Machine& m, Int meaningful, Int total, Int seed, Value value) {
        return Traversal(m, meaningful, total, seed).run(value);
      });
  registry.add(
      "caml_string_hash", +[](Machine& m, Int seed, Text text) {
        m.spend(text.size() / 32);
        Murmur hash(seed);
        hash.add_string(text);
        return hash.finish();
      });
}

}  // namespace flambdascope::eval

#include "ui/model/link.h"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "ui/model/base64.h"

namespace flambdascope::ui {
namespace {

constexpr std::string_view marker = "#w=";

[[noreturn]] void refuse_as_damaged() {
  throw InputError(
      {.message = "This link is damaged or cut short, as mail and chat programs can do to a long one. Ask "
                  "for it again, or for the workspace as a file."});
}

auto deflated(std::string_view bytes) -> std::string {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  const int status =
      compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                bytes.size(), Z_BEST_COMPRESSION);
  ensure(status == Z_OK, "zlib has room to compress");
  packed.resize(size);
  return packed;
}

auto inflated(std::string_view packed) -> std::string {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  ensure(inflateInit(&stream) == Z_OK, "zlib has room to decompress");
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  constexpr uInt chunk = 1U << 16U;
  std::string bytes;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    bytes.resize(stream.total_out + chunk);
    stream.next_out = reinterpret_cast<Bytef*>(&bytes[stream.total_out]);
    stream.avail_out = chunk;
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) refuse_as_damaged();
    if (stream.total_out > workspace_limit_bytes) {
      throw InputError({.message = fmt::format("This link unpacks to more than the limit of {} MB.",
                                               workspace_limit_bytes >> 20U)});
    }
  }
  bytes.resize(stream.total_out);
  return bytes;
}

}  // namespace

auto link_fragment(const SavedWorkspace& workspace) -> std::string {
  std::string fragment = std::string(marker) + to_base64(deflated(write_workspace(workspace)));
  if (fragment.size() > link_limit_bytes)
    throw InputError({.message = "These files are too large for a link. Save the workspace instead."});
  return fragment;
}

auto is_link(std::string_view text) -> bool { return text.find(marker) != std::string_view::npos; }

auto read_link(std::string_view link) -> SavedWorkspace {
  if (!is_link(link)) refuse_as_damaged();
  link.remove_prefix(link.find(marker) + marker.size());
  // The full stop or bracket of the sentence that a link stood in is often taken along with it.
  const auto packed = from_base64(link.substr(0, link.find_last_not_of(".,;:!)]> \r\n") + 1));
  if (!packed) refuse_as_damaged();
  return read_workspace({"", inflated(*packed)});
}

}  // namespace flambdascope::ui

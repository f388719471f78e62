#include "reeve/io/files.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/util.hpp"
#include "io/inputs.hpp"
#include "io/words.hpp"

namespace reeve {
namespace {

namespace fs = std::filesystem;

Error failure(const fs::path& path, const std::string& doing, const char* cause) {
  return {"cannot " + doing + ": " + (cause != nullptr ? cause : "damaged data"), path.string()};
}

int filter_for(const fs::path& path) {
  const std::string extension = folded(path.extension().string());
  if (extension == ".gz") return ARCHIVE_FILTER_GZIP;
  if (extension == ".xz") return ARCHIVE_FILTER_XZ;
  if (extension == ".bz2") return ARCHIVE_FILTER_BZIP2;
  if (extension == ".zst") return ARCHIVE_FILTER_ZSTD;
  return ARCHIVE_FILTER_NONE;
}

/// False, with `errno` set, on failure.
bool write_all(int descriptor, int filter, std::string_view bytes) {
  const std::unique_ptr<archive, decltype(&archive_write_free)> out(archive_write_new(), archive_write_free);
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                            archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_write_add_filter(out.get(), filter);
  archive_write_set_format_raw(out.get());
  archive_write_set_bytes_in_last_block(out.get(), 1);
  const bool written = archive_write_open_fd(out.get(), descriptor) == ARCHIVE_OK &&
                       archive_write_header(out.get(), entry.get()) == ARCHIVE_OK &&
                       archive_write_data(out.get(), bytes.data(), bytes.size()) >= 0 &&
                       archive_write_close(out.get()) == ARCHIVE_OK;
  if (!written) errno = archive_errno(out.get());
  return written;
}

/// Returns the size of a file once decompressed, and keeps its bytes for as long as there is room.
Result<std::size_t> unpack(const fs::path& path, std::size_t room, std::string& bytes) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> in(archive_read_new(), archive_read_free);
  for (const int filter :
       {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_ZSTD}) {
    archive_read_support_filter_by_code(in.get(), filter);
  }
  archive_read_support_format_raw(in.get());
  archive_read_support_format_empty(in.get());
  std::array<char, 1 << 16> block{};
  archive_entry* entry = nullptr;
  int status = archive_read_open_filename(in.get(), path.c_str(), block.size());
  if (status == ARCHIVE_OK) status = archive_read_next_header(in.get(), &entry);
  std::size_t total = 0;
  if (status == ARCHIVE_EOF) return total;
  if (status != ARCHIVE_OK) return failure(path, "read", archive_error_string(in.get()));
  while (const la_ssize_t size = archive_read_data(in.get(), block.data(), block.size())) {
    if (size < 0) return failure(path, "read", archive_error_string(in.get()));
    if ((total += size) > limits::file_bytes) return failure(path, "read", "it is over the limit of 256 MB");
    if (total <= room) bytes.append(block.data(), size);
  }
  return total;
}

/// Where the bytes of a file go, and where they go first.
struct Destination {
  fs::file_status old;
  fs::path target;
  fs::path draft;

  /// Renaming over a device or a pipe would replace it.
  [[nodiscard]] bool in_place() const { return fs::is_other(old); }
  [[nodiscard]] int open_draft() const {
    return open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  }
};

Result<Destination> destination_of(const fs::path& path) {
  std::error_code ignored;
  Destination to{fs::status(path, ignored), path, path};
  if (fs::is_directory(to.old)) return failure(path, "write it", "it is a folder");
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored))
    return failure(path, "write it", ("there is no folder " + path.parent_path().string()).c_str());
  // A rename asks only the folder, and root may write to anything, so the file's own wish is heard here.
  constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(to.old) &&
      ((to.old.permissions() & writable) == fs::perms::none || access(path.c_str(), W_OK) != 0))
    return failure(path, "write it", "it is read-only");
  if (fs::is_regular_file(to.old)) to.target = fs::canonical(path, ignored);
  if (!to.in_place()) to.draft = to.target.string() + "." + std::to_string(getpid()) + ".tmp";
  return to;
}

}  // namespace

Result<std::string> read_file(const fs::path& path) {
  if (access(path.c_str(), R_OK) != 0) return failure(path, "read", std::strerror(errno));
  if (fs::is_directory(path)) return failure(path, "read", std::strerror(EISDIR));
  InputLog::note(path);
  // A large file is measured first, so that one past the limit takes no memory. A pipe can be read only once.
  const std::size_t room = fs::is_regular_file(path) ? limits::file_bytes / 16 : limits::file_bytes;
  std::string bytes;
  Result<std::size_t> size = unpack(path, room, bytes);
  if (size && *size > room) {
    bytes.clear();
    bytes.reserve(*size);
    size = unpack(path, limits::file_bytes, bytes);
  }
  if (!size) return size.error();
  return bytes;
}

Result<> check_writable(const fs::path& path) {
  const Result<Destination> to = destination_of(path);
  REEVE_TRY(to);
  if (to->in_place()) return {};
  const int descriptor = to->open_draft();
  if (descriptor < 0) return failure(path, "write", std::strerror(errno));
  unlink(to->draft.c_str());
  close(descriptor);
  return {};
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
  const Result<Destination> to = destination_of(path);
  REEVE_TRY(to);
  const int descriptor = to->open_draft();
  if (descriptor < 0) return failure(path, "write", std::strerror(errno));
  std::error_code ignored;
  if (fs::is_regular_file(to->old)) fs::permissions(to->draft, to->old.permissions(), ignored);
  const bool written =
      write_all(descriptor, filter_for(path), bytes) &&
      (to->in_place() || (fsync(descriptor) == 0 && rename(to->draft.c_str(), to->target.c_str()) == 0));
  const int cause = errno;
  close(descriptor);
  if (written) return {};
  if (!to->in_place()) fs::remove(to->draft, ignored);
  return failure(path, "write", std::strerror(cause));
}

}  // namespace reeve

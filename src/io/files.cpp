#include "reeve/io/files.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

namespace reeve {
namespace {

namespace fs = std::filesystem;

Error failure(const fs::path& path, const std::string& doing, const char* cause) {
  return {"cannot " + doing + ": " + (cause != nullptr ? cause : "damaged data"), path.string()};
}

int filter_for(const fs::path& path) {
  const fs::path extension = path.extension();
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

}  // namespace

Result<std::string> read_file(const fs::path& path) {
  if (access(path.c_str(), R_OK) != 0) return failure(path, "read", std::strerror(errno));
  if (fs::is_directory(path)) return failure(path, "read", std::strerror(EISDIR));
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

Result<> write_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  const fs::path target = fs::is_regular_file(old) ? fs::canonical(path, ignored) : path;
  // Renaming over a device or a pipe would replace it.
  const bool in_place = fs::is_other(old);
  const fs::path draft =
      in_place ? target : fs::path(target.string() + "." + std::to_string(getpid()) + ".tmp");
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return failure(path, "write", std::strerror(errno));
  if (fs::is_regular_file(old)) fs::permissions(draft, old.permissions(), ignored);
  const bool written = write_all(descriptor, filter_for(path), bytes) &&
                       (in_place || (fsync(descriptor) == 0 && rename(draft.c_str(), target.c_str()) == 0));
  const int cause = errno;
  close(descriptor);
  if (written) return {};
  if (!in_place) fs::remove(draft, ignored);
  return failure(path, "write", std::strerror(cause));
}

}  // namespace reeve

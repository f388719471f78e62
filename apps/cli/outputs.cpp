#include "outputs.hpp"

#include "base/util.hpp"
#include "interrupt.hpp"
#include "memory.hpp"
#include "reeve/io/pictures.hpp"
#include "terminal.hpp"

namespace reeve::cli {

Result<> check_image_option(const std::string& image) {
  return image.empty() ? Result<>() : check_picture_name(image);
}

void Outputs::may_replace(const std::string& input) {
  std::erase_if(inputs_.files, [&](const std::filesystem::path& file) { return same_file(file, input); });
}

Result<> Outputs::check(const std::vector<std::string>& names) const {
  for (auto name = names.begin(); name != names.end(); ++name) {
    if (name->empty()) continue;
    REEVE_TRY(check_output(*name, inputs_.files));
    if (std::any_of(names.begin(), name, [&](const std::string& other) { return same_file(*name, other); }))
      return Error{"two outputs have this name, and need a file each", *name};
  }
  return {};
}

void Outputs::write(const std::string& name, const std::function<Result<>()>& writing) {
  if (name.empty()) return;
  // A pipe leaves no draft, and may wait for ever.
  std::error_code ignored;
  std::optional<Uninterrupted> whole;
  if (!std::filesystem::is_other(name, ignored)) whole.emplace();
  Result<> written;
  try {
    written = writing();
  } catch (const std::exception& error) {
    written = Error{cause_of(error), name};
  }
  if (written) return;
  failed_ = true;
  show_error(written.error());
}

}  // namespace reeve::cli

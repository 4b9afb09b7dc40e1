#include <algorithm>

#include "base/encoding.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"
#include "lua/session.hpp"

namespace d3map::lua {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_script = std::size_t{1} << 20;

bool is_lua(const fs::path& file) { return base::ends_ignoring_case(base::path_text(file.filename()), ".lua"); }

}  // namespace

Result<Script> read_script(const fs::path& file) {
  const auto refusal = [&](std::string message) { return Error{std::move(message), base::path_text(file)}; };
  std::error_code error;
  if (const fs::path real = fs::canonical(file, error); !error && is_lua(file) && !is_lua(real))
    return refusal("this is a link to something that is not a .lua file");
  Result<base::Bytes> bytes = base::read_file(file);
  if (!bytes) return bytes.error();
  if (bytes->size() > largest_script) return refusal("a script can have at most 1 MB");
  const base::SourceText source(std::move(*bytes), {});
  std::string text = base::to_valid_utf8({source.start(), source.text().data() + source.text().size()});
  if (text.starts_with("#!")) text.replace(0, 2, "--");
  return Script{base::path_text(file), std::move(text)};
}

/// A pull request can name any path and plant any link, and a syntax error would quote what it leads to.
Result<Script> read_project_script(const fs::path& file, const fs::path& project) {
  std::error_code error, project_error;
  const fs::path real = fs::canonical(file, error),
                 root = fs::canonical(project.empty() ? "." : project, project_error);
  const bool within = !error && !project_error && std::ranges::mismatch(root, real).in1 == root.end();
  // One answer for all cases, so that it does not tell which files exist.
  if (!within || !is_lua(real) || !fs::is_regular_file(real, error))
    return Error{"there is no such .lua file within the folder of the configuration", base::path_text(file)};
  return read_script(file);
}

}  // namespace d3map::lua

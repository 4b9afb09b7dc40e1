#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace d3map::test {

namespace fs = std::filesystem;

fs::path project_path(std::string_view relative) { return fs::path(D3MAP_PROJECT_DIR) / relative; }
fs::path tool_path(std::string_view tool) { return fs::path(D3MAP_BIN_DIR) / tool; }

std::string read_text(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = (fs::temp_directory_path() / "d3map-test-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = fs::canonical(pattern);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view relative, std::string_view content) const {
  const fs::path file = path_ / relative;
  fs::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << content)) throw std::runtime_error("cannot write " + file.string());
  return file.string();
}

}  // namespace d3map::test

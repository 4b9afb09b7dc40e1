#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace d3map::test {

namespace fs = std::filesystem;

fs::path project_path(std::string_view relative) {
  static const fs::path root = fs::absolute(D3MAP_PROJECT_DIR);
  return (root / relative).generic_string();
}

fs::path tool_path(std::string_view tool) {
  const char* const other = std::getenv("D3MAP_TEST_BIN");
  return fs::path(other != nullptr ? other : D3MAP_BIN_DIR) / tool;
}

std::string read_text(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

TemporaryFolder::TemporaryFolder() {
  const fs::path above = fs::canonical(fs::temp_directory_path());
  do path_ = (above / ("d3map-test-" + std::to_string(std::random_device()()))).generic_string();
  while (!fs::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view relative, std::string_view content) const {
  const fs::path file = path_ / relative;
  fs::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << content)) throw std::runtime_error("cannot write " + file.string());
  return file.generic_string();
}

}  // namespace d3map::test

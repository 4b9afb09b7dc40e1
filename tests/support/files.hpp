#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace d3map::test {

/// A path below the root of the checkout, such as "samples/maps/keep.map".
std::filesystem::path project_path(std::string_view relative);
/// The built tool of that name, or the one in the folder that the variable D3MAP_TEST_BIN names.
std::filesystem::path tool_path(std::string_view tool);

/// Throws, and so fails the test, if the file cannot be read.
std::string read_text(const std::filesystem::path& path);

/// A new empty folder that is deleted with the object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view relative) const { return (path_ / relative).generic_string(); }
  /// Creates the file and its folders, and returns its full path.
  std::string write(std::string_view relative, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace d3map::test

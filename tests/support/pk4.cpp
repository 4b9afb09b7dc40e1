#include "support/pk4.hpp"

#include <zip.h>

#include <filesystem>
#include <stdexcept>

namespace d3map::test {

std::string write_pk4(const std::string& path, const FileSet& files) {
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  if (archive == nullptr) throw std::runtime_error("cannot create " + path);
  for (const auto& [name, content] : files)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
  if (zip_close(archive) != 0) throw std::runtime_error("cannot write " + path);
  return path;
}

}  // namespace d3map::test

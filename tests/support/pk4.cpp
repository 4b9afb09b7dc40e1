#include "support/pk4.hpp"

#include <zip.h>

#include <filesystem>
#include <stdexcept>

namespace d3map::test {

std::string write_pk4(const std::string& path, const FileSet& files) {
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  zipFile archive = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
  if (archive == nullptr) throw std::runtime_error("cannot create " + path);
  bool written = true;
  for (const auto& [name, content] : files) {
    const int method = content.size() < 16 ? 0 : Z_DEFLATED;
    written &=
        zipOpenNewFileInZip(archive, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, method, 1) == ZIP_OK &&
        zipWriteInFileInZip(archive, content.data(), static_cast<unsigned>(content.size())) == ZIP_OK &&
        zipCloseFileInZip(archive) == ZIP_OK;
  }
  if (zipClose(archive, nullptr) != ZIP_OK || !written) throw std::runtime_error("cannot write " + path);
  return path;
}

}  // namespace d3map::test

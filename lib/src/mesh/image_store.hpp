// The images of a batch of exports. Each is made once, and memory does not grow with their number.
#pragma once

#include <atomic>
#include <cstdio>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "assets/game.hpp"
#include "base/lazy.hpp"
#include "mesh/image_program.hpp"

namespace d3map::mesh {

/// Any thread may use it, with any game.
class ImageStore {
 public:
  /// Of PNGs, and again of decoded files, about `room` bytes stay in memory. Further PNGs go to a temporary file.
  explicit ImageStore(std::size_t room = std::size_t{32} << 20U) : room_(room) {}

  /// Nothing if one of its files is missing or unreadable.
  std::optional<std::string> png(const ImageProgram& program, const assets::Game& game);

  std::size_t files_decoded() const { return files_decoded_; }

 private:
  struct Kept {
    std::string bytes;
    /// Where they are instead.
    std::optional<std::fpos_t> place;
    std::size_t size = 0;
  };
  struct Decoded {
    std::string location;
    base::Lazy<std::shared_ptr<const Image>> image;
    std::size_t size = 0;
  };
  struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::optional<std::string> make(const ImageProgram& program, const assets::Game& game);
  std::shared_ptr<const Image> decoded(const assets::GameFile& file, const assets::Game& game);
  Kept keep(std::string bytes);
  std::optional<std::string> fetch(const Kept& kept);

  std::size_t room_;
  base::LazyByName<std::optional<Kept>> pngs_;
  std::atomic<std::size_t> files_decoded_ = 0;

  std::mutex mutex_;
  /// The latest first.
  std::list<std::shared_ptr<Decoded>> recent_;
  std::size_t png_bytes_ = 0;
  std::unique_ptr<std::FILE, CloseFile> spool_;
};

}  // namespace d3map::mesh

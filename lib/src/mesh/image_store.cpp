#include "mesh/image_store.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace d3map::mesh {
namespace {

/// Two missions may have different files of one name, so files are told by where they lie.
std::string identity_of(const ImageProgram& program, const assets::Game& game) {
  const assets::GameFile* file = program.step == ImageStep::file ? game.image_file(program.name) : nullptr;
  const Rgba& numbers = program.numbers;
  std::string text = fmt::format("{} {} {} {} {} {}\n(", static_cast<int>(program.step), numbers.x, numbers.y,
                                 numbers.z, numbers.w, file != nullptr ? file->location : "");
  for (const ImageProgram& input : program.inputs) text += identity_of(input, game);
  return text + ')';
}

/// Small files would otherwise make the list of recent ones long.
constexpr std::size_t least_counted_bytes = std::size_t{64} << 10U;

}  // namespace

std::optional<std::string> ImageStore::png(const ImageProgram& program, const assets::Game& game) {
  const std::optional<Kept>& kept = pngs_.get(identity_of(program, game), [&]() -> std::optional<Kept> {
    std::optional<std::string> bytes = make(program, game);
    return bytes ? std::optional(keep(std::move(*bytes))) : std::nullopt;
  });
  if (!kept) return std::nullopt;
  std::optional<std::string> bytes = fetch(*kept);
  return bytes ? std::move(bytes) : make(program, game);
}

std::optional<std::string> ImageStore::make(const ImageProgram& program, const assets::Game& game) {
  if (const assets::GameFile* file = program.step == ImageStep::file ? game.image_file(program.name) : nullptr;
      file != nullptr && base::ends_ignoring_case(file->path, ".png")) {
    if (const Result<base::Bytes> bytes = game.read(*file); bytes && is_usable_png(bytes->view()))
      return std::string(bytes->view());
  }
  const std::shared_ptr<const Image> image = run_image_program(program, [&](std::string_view name) {
    const assets::GameFile* file = game.image_file(name);
    return file != nullptr ? decoded(*file, game) : nullptr;
  });
  return image ? encode_png(*image) : std::nullopt;
}

std::shared_ptr<const Image> ImageStore::decoded(const assets::GameFile& file, const assets::Game& game) {
  std::unique_lock lock(mutex_);
  const auto known = std::ranges::find(recent_, file.location, &Decoded::location);
  if (known != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, known);
  } else {
    recent_.emplace_front(std::make_shared<Decoded>())->location = file.location;
  }
  const std::shared_ptr<Decoded> entry = recent_.front();
  lock.unlock();

  std::shared_ptr<const Image> image = entry->image.get([&]() -> std::shared_ptr<const Image> {
    const Result<base::Bytes> bytes = game.read(file);
    std::optional<Image> pixels = bytes ? decode_image(bytes->view()) : std::nullopt;
    ++files_decoded_;
    return pixels ? std::make_shared<const Image>(std::move(*pixels)) : nullptr;
  });

  lock.lock();
  entry->size = std::max(least_counted_bytes, image ? image->pixels.size() * sizeof(Pixel) : 0);
  auto last = recent_.begin();
  for (std::size_t bytes = 0; last != recent_.end() && bytes <= room_; ++last) bytes += (*last)->size;
  recent_.erase(last, recent_.end());
  return image;
}

ImageStore::Kept ImageStore::keep(std::string bytes) {
  const std::lock_guard lock(mutex_);
  png_bytes_ += bytes.size();
  if (png_bytes_ > room_) {
    if (!spool_) spool_.reset(std::tmpfile());
    std::FILE* const file = spool_.get();
    if (std::fpos_t place{}; file != nullptr && std::fseek(file, 0, SEEK_END) == 0 && std::fgetpos(file, &place) == 0 &&
                             std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0)
      return {.place = place, .size = bytes.size()};
  }
  return {std::move(bytes)};
}

std::optional<std::string> ImageStore::fetch(const Kept& kept) {
  if (!kept.place) return kept.bytes;
  std::string bytes(kept.size, '\0');
  const std::lock_guard lock(mutex_);
  if (std::fsetpos(spool_.get(), &*kept.place) != 0 ||
      std::fread(bytes.data(), 1, kept.size, spool_.get()) != kept.size)
    return std::nullopt;
  return bytes;
}

}  // namespace d3map::mesh

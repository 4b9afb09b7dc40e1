#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>
#include <utility>

#include "assets/model_builder.hpp"
#include "assets/model_parsers.hpp"

namespace d3map::assets {
namespace {

/// Reads the big-endian values of an IFF file. Reading past the end gives zeros, and is remembered.
class IffReader {
 public:
  explicit IffReader(std::string_view bytes) : rest_(bytes) {}

  bool done() const { return rest_.empty(); }
  bool overran() const { return overran_; }

  std::string_view take(std::size_t size) {
    overran_ |= size > rest_.size();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  /// Skips the byte that makes an odd size even, which the last chunk may lack.
  std::string_view take_padded(std::size_t size) {
    const std::string_view taken = take(size);
    if (size % 2 == 1 && !done()) take(1);
    return taken;
  }
  std::uint32_t integer(std::size_t size) {
    std::uint32_t value = 0;
    for (const char byte : take(size)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }
  double number() { return std::bit_cast<float>(integer(4)); }
  /// Two bytes, or three after a byte 0xFF.
  std::uint32_t index() { return rest_.starts_with('\xFF') ? integer(4) & 0xFFFFFFU : integer(2); }
  std::string_view text() {
    const std::size_t length = std::min(rest_.find('\0'), rest_.size());
    return take_padded(length + 1).substr(0, length);
  }

 private:
  std::string_view rest_;
  bool overran_ = false;
};

struct Polygon {
  bool is_triangle = false;
  std::array<std::uint32_t, 3> points{};
  std::size_t tag = 0;
};

class LwoParser {
 public:
  Result<Model> run(std::string_view bytes, const std::string& path) {
    IffReader file(bytes);
    const bool is_form = file.take(4) == "FORM";
    const std::uint32_t form_size = file.integer(4);
    IffReader form(file.take(form_size));
    const std::string_view version = form.take(4);
    if (!is_form || (version != "LWO2" && version != "LWOB"))
      return Error{.message = "this is not a LightWave model in the LWO2 or LWOB format", .path = path};
    is_old_ = version == "LWOB";
    while (!form.done()) {
      const std::string_view id = form.take(4);
      IffReader chunk(form.take_padded(form.integer(4)));
      read_chunk(id, chunk);
    }
    if (form.overran()) return Error{.message = "the file ends inside a chunk; is it cut short?", .path = path};
    return build(path);
  }

 private:
  /// Counts the element that follows. False at the end of the chunk, and once the model is too large.
  bool has_element(const IffReader& chunk) {
    if (chunk.done()) return false;
    builder_.count_element();
    return !builder_.too_large();
  }

  void read_chunk(std::string_view id, IffReader& chunk) {
    if (id == "LAYR") ++layers_;
    if (id == "TAGS" || id == "SRFS")
      for (; !chunk.done() && !builder_.too_large(); builder_.count_part()) tags_.push_back(chunk.text());
    if (layers_ > 1) return;  // The engine uses only the first layer.
    if (id == "PNTS") read_points(chunk);
    if (id == "POLS") read_polygons(chunk);
    if (id == "PTAG" && chunk.take(4) == "SURF") read_surface_tags(chunk);
    if ((id == "VMAP" || id == "VMAD") && chunk.take(4) == "TXUV" && chunk.integer(2) == 2)
      read_coordinates(chunk, id == "VMAD");
  }

  void read_points(IffReader& chunk) {
    first_point_ = static_cast<std::uint32_t>(points_.size());
    while (has_element(chunk)) {
      const double x = chunk.number(), up = chunk.number(), forward = chunk.number();
      points_.emplace_back(x, forward, up);
    }
  }

  void read_polygons(IffReader& chunk) {
    first_polygon_ = polygons_.size();
    const bool are_faces = is_old_ || chunk.take(4) == "FACE";
    while (has_element(chunk)) {
      const std::uint32_t count = chunk.integer(2) & 0x3FFU;
      Polygon polygon{.is_triangle = are_faces && count == 3};
      for (std::uint32_t i = 0; i < count && !chunk.done(); ++i)
        polygon.points[i % 3] = first_point_ + (is_old_ ? chunk.integer(2) : chunk.index());
      if (is_old_) {
        // Surfaces count from 1. A negative one is followed by the number of detail polygons.
        const int surface = static_cast<std::int16_t>(chunk.integer(2));
        if (surface < 0) chunk.integer(2);
        polygon.tag = static_cast<std::size_t>(std::abs(surface) - 1);
      }
      polygons_.push_back(polygon);
    }
  }

  void read_surface_tags(IffReader& chunk) {
    while (!chunk.done()) {
      const std::size_t polygon = first_polygon_ + chunk.index(), tag = chunk.integer(2);
      if (polygon < polygons_.size()) polygons_[polygon].tag = tag;
    }
  }

  void read_coordinates(IffReader& chunk, bool per_corner) {
    chunk.text();
    while (has_element(chunk)) {
      const std::uint32_t point = first_point_ + chunk.index();
      Vec2& coordinate =
          per_corner ? corner_coordinates_[{first_polygon_ + chunk.index(), point}] : point_coordinates_[point];
      coordinate = {chunk.number(), 1 - chunk.number()};
    }
  }

  Vec2 coordinate_of(std::size_t polygon, std::uint32_t point) const {
    if (const auto found = corner_coordinates_.find({polygon, point}); found != corner_coordinates_.end())
      return found->second;
    const auto found = point_coordinates_.find(point);
    return found == point_coordinates_.end() ? Vec2{0} : found->second;
  }

  Result<Model> build(const std::string& path) {
    std::vector<std::size_t> surfaces;
    surfaces.reserve(tags_.size() + 1);
    for (const std::string_view tag : tags_) surfaces.push_back(builder_.surface(tag));
    surfaces.push_back(builder_.surface(""));
    for (std::size_t index = 0; index < polygons_.size() && !builder_.too_large(); ++index) {
      const Polygon& polygon = polygons_[index];
      if (!polygon.is_triangle) continue;  // The engine drops it rather than cut it up.
      if (std::ranges::max(polygon.points) >= points_.size())
        return Error{.message = "a polygon uses a point that the model does not have", .path = path};
      std::array<Corner, 3> corners;
      for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = {points_[polygon.points[i]], coordinate_of(index, polygon.points[i])};
      builder_.add(surfaces[std::min(polygon.tag, tags_.size())], corners);
    }
    return builder_.finish(path);
  }

  ModelBuilder builder_;
  bool is_old_ = false;
  std::size_t layers_ = 0;
  std::vector<std::string_view> tags_;
  std::vector<Vec3> points_;
  std::vector<Polygon> polygons_;
  /// Indices in a chunk count from the start of the latest list of points or polygons.
  std::uint32_t first_point_ = 0;
  std::size_t first_polygon_ = 0;
  std::unordered_map<std::uint32_t, Vec2> point_coordinates_;
  std::map<std::pair<std::size_t, std::uint32_t>, Vec2> corner_coordinates_;
};

}  // namespace

Result<Model> parse_lwo(std::string_view bytes, const std::string& path) { return LwoParser().run(bytes, path); }

}  // namespace d3map::assets

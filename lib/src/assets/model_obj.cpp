#include <algorithm>
#include <memory>
#include <optional>

#include "assets/model_builder.hpp"
#include "assets/model_parsers.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"

namespace d3map::assets {
namespace {

std::string_view take_word(std::string_view& line) {
  const std::string_view word(line.begin(), std::ranges::find_if(line, base::is_blank));
  line = base::trim(line.substr(word.size()));
  return word;
}

/// Indices count from 1, or back from the end of the list so far.
template <typename T>
std::optional<T> element(const std::vector<T>& list, std::string_view index) {
  const auto number = static_cast<std::ptrdiff_t>(base::leading_integer(index));
  const std::ptrdiff_t place = number < 0 ? std::ssize(list) + number : number - 1;
  if (place < 0 || place >= std::ssize(list)) return std::nullopt;
  return list[static_cast<std::size_t>(place)];
}

class ObjParser {
 public:
  explicit ObjParser(const base::SourceText& source) : source_(source) {}

  Result<Model> run() {
    const char* const end = source_.text().data() + source_.text().size();
    for (const char* at = source_.start(); at < end && !builder_.too_large();) {
      const char* const line_end = std::find_if(at, end, [](char c) { return c == '\n' || c == '\r'; });
      std::string_view line = base::trim({at, line_end});
      at = line_end + 1;
      const std::string_view command = take_word(line);
      if (command == "v") positions_.push_back(base::parse_vector(line));
      if (command == "usemtl") use_material(line);
      if (command == "v" || command == "vt") builder_.count_element();
      if (command == "vt") {
        const Vec3 uvw = base::parse_vector(line);
        coordinates_.emplace_back(uvw.x, 1 - uvw.y);
      }
      if (command != "f") continue;
      if (const Status status = read_face(line); !status) return status.error();
    }
    if (positions_.empty() && !builder_.too_large())
      return source_.error_at(source_.start(), "this is no OBJ model: it has no vertices");
    Result<Model> model = builder_.finish(source_.path());
    if (model && first_polygon_ != nullptr)
      model->fault = source_.error_at(
          first_polygon_, "the engine keeps only one triangle of a face with more corners; export with triangles");
    return model;
  }

 private:
  void use_material(std::string_view name) {
    surface_ = builder_.surface(name);
    if (surface_ <= last_surface_) return;
    last_surface_ = surface_;
    builder_.count_part();
  }

  /// The engine takes the first three corners, and drops a face with a bad index.
  Status read_face(std::string_view line) {
    std::array<Corner, 3> corners;
    for (Corner& corner : corners) {
      const std::string_view word = take_word(line);
      if (std::ranges::count(word, '/') != 2 || word.find("//") != std::string_view::npos)
        return source_.error_at(std::to_address(word.begin()),
                                "the engine needs every corner as v/vt/vn; export with UVs and normals");
      const std::optional<Vec3> position = element(positions_, word);
      const std::optional<Vec2> coordinate = element(coordinates_, word.substr(word.find('/') + 1));
      if (!position || !coordinate) return success;
      corner = {*position, *coordinate};
    }
    if (first_polygon_ == nullptr && !line.empty() && !line.starts_with('#')) first_polygon_ = line.data();
    builder_.add(surface_, {corners[0], corners[2], corners[1]});
    return success;
  }

  const base::SourceText& source_;
  ModelBuilder builder_;
  std::size_t surface_ = builder_.surface("");
  std::size_t last_surface_ = surface_;
  /// The first corner that the engine passes over.
  const char* first_polygon_ = nullptr;
  std::vector<Vec3> positions_;
  std::vector<Vec2> coordinates_;
};

}  // namespace

Result<Model> parse_obj(const base::SourceText& source) { return ObjParser(source).run(); }

}  // namespace d3map::assets

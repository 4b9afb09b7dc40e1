#include <algorithm>
#include <cmath>
#include <optional>

#include "assets/lexer.hpp"
#include "assets/limits.hpp"
#include "assets/model_builder.hpp"
#include "assets/model_parsers.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"

namespace d3map::assets {
namespace {

struct Joint {
  Vec3 position{0};
  /// The vector part of a unit quaternion whose scalar part is not positive.
  Vec3 turn{0};

  Vec3 place(const Vec3& offset) const {
    const double scalar = -std::sqrt(std::max(0.0, 1 - glm::dot(turn, turn)));
    return position + offset + 2.0 * glm::cross(turn, glm::cross(turn, offset) + scalar * offset);
  }
};

struct Vertex {
  Vec2 coordinate{0};
  std::size_t first_weight = 0;
  std::size_t weight_count = 0;
};

struct Mesh {
  std::string_view material;
  std::vector<Vertex> vertices;
  std::vector<std::array<std::size_t, 3>> triangles;
  /// Each weight's share of a position.
  std::vector<Vec3> weights;
};

class Md5Parser {
 public:
  explicit Md5Parser(const base::SourceText& source) : source_(source), lexer_(source.text()) {}

  Result<Model> run() {
    if (const Token first = lexer_.next(); !first.is("MD5Version"))
      return source_.error_at(first.at, "this is no md5mesh model: it does not start with MD5Version");
    for (Token token = lexer_.next(); token && !fault_ && !builder_.too_large(); token = lexer_.next()) {
      if (token.is("joints") && lexer_.accept('{')) read_joints();
      if (token.is("mesh") && lexer_.accept('{')) read_mesh(token);
    }
    if (fault_) return *fault_;
    Result<Model> model = builder_.finish(source_.path());
    if (model) model->joints = std::move(joint_names_);
    return model;
  }

 private:
  void fail(const char* at, std::string message) {
    if (!fault_) fault_ = source_.error_at(at, std::move(message));
  }

  /// The next token of a block, or none at its end.
  Token next_in_block() {
    const Token token = lexer_.next();
    if (!token) fail(token.at, "the file ends inside a block; is it cut short?");
    return fault_ || builder_.too_large() || token.is('}') ? Token{} : token;
  }

  double number() {
    lexer_.accept('(');
    const Token token = lexer_.next_whole();
    lexer_.accept(')');
    const std::optional<double> value = base::whole_number(token.text);
    if (!value) fail(token.at, "expected a number, but found " + base::in_quotes(token.text));
    return value.value_or(0);
  }

  /// A negative or huge one becomes too large for any list.
  std::size_t index() {
    constexpr double too_large = 1e9;
    const double value = number();
    return static_cast<std::size_t>(value < 0 ? too_large : std::min(value, too_large));
  }

  Vec3 vector() { return {number(), number(), number()}; }

  void read_joints() {
    while (const Token name = next_in_block()) {
      builder_.count_part();
      joint_names_.emplace_back(name.text);
      number();
      joints_.push_back({vector(), vector()});
    }
  }

  Vec3 read_weight(const char* at) {
    const std::size_t joint = index();
    const double bias = number();
    const Vec3 offset = vector();
    if (joint < joints_.size()) return bias * joints_[joint].place(offset);
    fail(at, "this weight uses a joint that the model does not have");
    return offset;
  }

  void read_mesh(const Token& start) {
    Mesh mesh;
    while (const Token token = next_in_block()) {
      if (token.kind != TokenKind::word) continue;
      if (token.is("shader")) mesh.material = lexer_.next_whole().text;
      if (token.is("vert") || token.is("tri") || token.is("weight")) {
        builder_.count_element();
        index();
      }
      if (token.is("vert")) mesh.vertices.push_back({{number(), number()}, index(), index()});
      if (token.is("tri")) mesh.triangles.push_back({index(), index(), index()});
      if (token.is("weight")) mesh.weights.push_back(read_weight(token.at));
    }
    builder_.count_part();
    if (!builder_.too_large()) add(mesh, start.at);
  }

  void add(const Mesh& mesh, const char* at) {
    std::vector<Corner> corners;
    for (const Vertex& vertex : mesh.vertices) {
      if (vertex.weight_count > limits::weights_per_vertex ||
          vertex.first_weight + vertex.weight_count > mesh.weights.size())
        return fail(at, "a vertex of this mesh uses weights that the mesh does not have");
      corners.push_back({Vec3{0}, vertex.coordinate});
      for (std::size_t i = 0; i < vertex.weight_count; ++i)
        corners.back().position += mesh.weights[vertex.first_weight + i];
    }
    const std::size_t surface = builder_.surface(mesh.material);
    for (const auto& [a, b, c] : mesh.triangles) {
      if (std::max({a, b, c}) >= corners.size())
        return fail(at, "a triangle of this mesh uses a vertex that the mesh does not have");
      builder_.add(surface, {corners[a], corners[b], corners[c]});
    }
  }

  const base::SourceText& source_;
  Lexer lexer_;
  ModelBuilder builder_;
  std::vector<Joint> joints_;
  std::vector<std::string> joint_names_;
  std::optional<Error> fault_;
};

}  // namespace

Result<Model> parse_md5mesh(const base::SourceText& source) { return Md5Parser(source).run(); }

}  // namespace d3map::assets

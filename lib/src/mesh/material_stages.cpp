#include "mesh/material_stages.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "mesh/stage_expression.hpp"

namespace d3map::mesh {
namespace {

using assets::Token;

/// The engine's limit.
constexpr std::size_t most_stages = 256;

bool is_any(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

std::optional<StageBlend> lit_blend(const Token& word) {
  if (is_any(word, {"diffusemap", "basecolormap"})) return StageBlend::diffuse;
  if (is_any(word, {"bumpmap", "normalmap"})) return StageBlend::bump;
  if (word.is("specularmap")) return StageBlend::specular;
  if (is_any(word, {"rmaomap", "pbrmap", "reflectionmap"})) return StageBlend::rmao;
  return word.is("parallaxmap") ? std::optional(StageBlend::other) : std::nullopt;
}

/// What is done to a stage's colour before one of the simple blends gives what the engine's would.
enum class Preparation { none, invert, invert_alpha, weigh_by_alpha, double_it };

struct BlendRule {
  std::string_view spelling;
  StageBlend blend;
  Preparation preparation = Preparation::none;
};

constexpr auto blend_rules = std::to_array<BlendRule>({
    {"blend", StageBlend::mix},
    {"add", StageBlend::add},
    {"filter", StageBlend::filter},
    {"modulate", StageBlend::filter},
    {"none", StageBlend::none},
    {"gl_one,gl_zero", StageBlend::replace},
    {"gl_zero,gl_one", StageBlend::none},
    {"gl_one,gl_one", StageBlend::add},
    {"gl_one,gl_one_minus_src_color", StageBlend::add},
    {"gl_one_minus_dst_color,gl_one", StageBlend::add},
    {"gl_src_alpha,gl_one", StageBlend::add, Preparation::weigh_by_alpha},
    {"gl_src_alpha,gl_one_minus_src_alpha", StageBlend::mix},
    {"gl_one,gl_one_minus_src_alpha", StageBlend::mix},
    {"gl_one_minus_src_alpha,gl_src_alpha", StageBlend::mix, Preparation::invert_alpha},
    {"gl_dst_color,gl_zero", StageBlend::filter},
    {"gl_zero,gl_src_color", StageBlend::filter},
    {"gl_zero,gl_one_minus_src_color", StageBlend::filter, Preparation::invert},
    {"gl_dst_color,gl_src_color", StageBlend::filter, Preparation::double_it},
});

class StageReader {
 public:
  explicit StageReader(assets::Lexer& lexer) : lexer_(lexer) {}

  /// Reads through the closing brace. Nothing if the stage is switched off.
  std::optional<MaterialStage> read(bool clamped) {
    stage_.mapping.clamped = clamped;
    for (Token token = lexer_.next(); token && !token.is('}'); token = lexer_.next()) {
      if (token.is('{')) lexer_.leave_block();
      if (!read_source(token) && !read_color(token)) read_mapping(token);
    }
    if (is_generated_) stage_.image = {};
    if (masked_channels_ >= 3) stage_.blend = StageBlend::none;
    prepare();
    return is_on_ ? std::optional(std::move(stage_)) : std::nullopt;
  }

 private:
  StageValue value() {
    lexer_.accept(',');
    const StageValue read = read_stage_value(lexer_);
    stage_.moves |= read.moves;
    stage_.tinted |= read.tinted;
    return read;
  }

  bool read_source(const Token& token) {
    if (token.is("blend")) {
      read_blend();
    } else if (token.is("map")) {
      stage_.image = read_image_program(lexer_);
    } else if (token.is("if")) {
      is_on_ = value().number != 0;
    } else if (token.is("alphaTest")) {
      stage_.alpha_test = std::clamp(value().number, 0.0, 1.0);
    } else if (is_any(token, {"program", "fragmentProgram", "vertexProgram", "texGen", "videomap", "soundmap",
                              "megaTexture"})) {
      is_generated_ = true;
      lexer_.skip_arguments();
    } else if (is_any(token, {"vertexParm", "fragmentMap", "name"})) {
      lexer_.skip_arguments();
    } else {
      return false;
    }
    return true;
  }

  void read_blend() {
    if (lexer_.peek().is_brace()) return;
    const Token first = lexer_.next();
    std::string spelling = base::to_lower(first.text);
    if (lexer_.accept(',') && !lexer_.peek().is_brace()) spelling += ',' + base::to_lower(lexer_.next().text);
    stage_.blend = lit_blend(first).value_or(StageBlend::other);
    for (const BlendRule& rule : blend_rules) {
      if (rule.spelling != spelling) continue;
      stage_.blend = rule.blend;
      preparation_ = rule.preparation;
    }
  }

  bool read_color(const Token& token) {
    Rgba& color = stage_.color;
    const auto channel = [&] { return std::clamp(value().number, 0.0, 1.0); };
    constexpr std::array<std::string_view, 4> channels{"red", "green", "blue", "alpha"};
    for (int i = 0; i < 4; ++i) {
      if (!token.is(channels[static_cast<std::size_t>(i)])) continue;
      color[i] = channel();
      return true;
    }
    if (token.is("color")) {
      for (int i = 0; i < 4; ++i) color[i] = channel();
    } else if (token.is("rgb")) {
      color = {Vec3(channel()), color.w};
    } else if (token.is("rgba")) {
      color = Rgba(channel());
    } else if (token.is("colored")) {
      color = Rgba(1);
      stage_.tinted = true;
    } else if (token.is("inverseVertexColor")) {
      stage_.inverse_vertex_color = true;
    } else if (is_any(token, {"maskColor", "maskRed", "maskGreen", "maskBlue"})) {
      masked_channels_ += token.is("maskColor") ? 3 : 1;
    } else {
      return false;
    }
    return true;
  }

  Vec2 pair(double instead_of_guess) {
    const StageValue s = value(), t = value();
    return {s.guessed ? instead_of_guess : s.number, t.guessed ? instead_of_guess : t.number};
  }

  /// The engine applies a later transform to the coordinates first.
  void transform(const Vec2& scale, const Vec2& offset) {
    stage_.mapping.offset += stage_.mapping.scale * offset;
    stage_.mapping.scale *= scale;
  }

  void read_mapping(const Token& token) {
    if (is_any(token, {"scroll", "translate"})) {
      transform(Vec2(1), pair(0));
    } else if (is_any(token, {"scale", "centerScale"})) {
      const Vec2 scale = pair(1);
      transform(scale, token.is("scale") ? Vec2(0) : 0.5 - scale * 0.5);
    } else if (token.is("rotate")) {
      const StageValue turns = value();
      stage_.turned |= turns.number != 0 && !turns.moves;
    } else if (token.is("shear")) {
      stage_.turned |= pair(0) != Vec2(0);
    } else if (is_any(token, {"clamp", "zeroclamp", "alphazeroclamp", "noclamp"})) {
      stage_.mapping.clamped = !token.is("noclamp");
    }
  }

  void prepare() {
    if (preparation_ == Preparation::none) return;
    const double factor = preparation_ == Preparation::double_it ? 2 : 1;
    ImageProgram& image = stage_.image;
    image = applied(ImageStep::scale, {image}, std::exchange(stage_.color, Rgba(1)) * factor);
    if (preparation_ == Preparation::invert) image = applied(ImageStep::invert_color, {image});
    if (preparation_ == Preparation::invert_alpha) image = applied(ImageStep::invert_alpha, {image});
    if (preparation_ == Preparation::weigh_by_alpha) image = applied(ImageStep::weigh_by_alpha, {image});
  }

  assets::Lexer& lexer_;
  MaterialStage stage_;
  Preparation preparation_ = Preparation::none;
  int masked_channels_ = 0;
  bool is_on_ = true;
  bool is_generated_ = false;
};

}  // namespace

MaterialStages read_stages(std::string_view body) {
  MaterialStages material;
  assets::Lexer lexer(body);
  bool clamped = false;
  for (Token token = lexer.next(); token && !token.is('}') && material.stages.size() < most_stages;
       token = lexer.next()) {
    if (token.is('{')) {
      if (std::optional<MaterialStage> stage = StageReader(lexer).read(clamped))
        material.stages.push_back(std::move(*stage));
    } else if (const std::optional<StageBlend> blend = lit_blend(token)) {
      material.stages.push_back({.blend = *blend, .image = read_image_program(lexer), .mapping = {.clamped = clamped}});
    } else if (is_any(token, {"qer_editorimage", "lightFalloffImage", "description"})) {
      read_image_program(lexer);
    } else if (is_any(token, {"renderbump", "deform"})) {
      material.deformed |= token.is("deform");
      lexer.skip_arguments();
    } else {
      clamped |= is_any(token, {"clamp", "zeroclamp", "alphazeroclamp"});
      material.has_gui |= token.is("guisurf");
      material.is_collision |= token.is("collision");
    }
  }
  return material;
}

MaterialStages stages_of(const assets::Material& material) {
  if (!material.declaration.empty()) return read_stages(material.declaration);
  MaterialStages guessed{.is_collision = material.name.starts_with("textures/common/collision") ||
                                         material.name.starts_with("textures/common/tdm_collision")};
  const bool is_implicit = material.source == assets::MaterialSource::implicit;
  if (!material.diffuse_image.empty())
    guessed.stages.push_back(
        {is_implicit ? StageBlend::mix : StageBlend::diffuse, image_named(material.diffuse_image)});
  if (!guessed.stages.empty() && material.coverage == assets::Coverage::perforated)
    guessed.stages.front().alpha_test = 0.5;
  return guessed;
}

}  // namespace d3map::mesh

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "assets/declaration_parsers.hpp"
#include "assets/lexer.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/suggest.hpp"
#include "base/words.hpp"

namespace d3map::assets {
namespace {

/// What a keyword outside any stage does.
enum class Effect {
  none,
  add_content,
  add_content_and_clear_solid,
  clear_solid,
  origin,
  translucent,
  opaque,
  mirror,
  collision,
  no_shadows,
  force_shadows,
  two_sided,
  polygon_offset,
  decal_macro,
  two_sided_decal_macro,
  particle_macro,
  glass_macro,
  ambient_light,
  blend_light,
  fog_light,
  gui,
  sort,
  editor_image,
  diffuse_stage,
  lit_stage,
  image,
  cube_image,
  skip_one,
  skip_line,
};

struct Keyword {
  Effect effect = Effect::none;
  Content content = Content::solid;
};

using Keywords = std::unordered_map<std::string_view, Keyword, base::HashIgnoringCase, base::SameIgnoringCase>;

/// Those of Doom 3, The Dark Mod and RBDOOM together, so that a wrong guess of the profile breaks no material.
Keywords make_keywords() {
  Keywords keywords;
  const auto add = [&](Effect effect, std::string_view words, Content content = Content::solid) {
    Lexer lexer(words);
    while (const Token word = lexer.next()) keywords[word.text] = {effect, content};
  };
  add(Effect::none,
      "noSelfShadow noOverlays forceOverlays noFog noPortalFog portalSky suppressInSubview clamp zeroclamp "
      "alphazeroclamp unsmoothedTangents slick ladder noimpact nodamage nosteps noFragment nullNormal metal "
      "stone flesh wood cardboard liquid glass plastic ricochet surftype10 surftype11 surftype12 surftype13 "
      "surftype14 surftype15 cubicLight islightgemsurf frobstage_none occlusion mikktspace");
  add(Effect::add_content, "solid", Content::solid);
  add(Effect::add_content, "playerclip", Content::player_clip);
  add(Effect::add_content, "monsterclip", Content::monster_clip);
  add(Effect::add_content, "moveableclip", Content::moveable_clip);
  add(Effect::add_content, "ikclip", Content::ik_clip);
  add(Effect::add_content, "blood", Content::blood);
  add(Effect::add_content, "trigger", Content::trigger);
  add(Effect::add_content, "aassolid", Content::aas_solid);
  add(Effect::add_content, "aasobstacle", Content::aas_obstacle);
  add(Effect::add_content, "flashlight_trigger", Content::flashlight_trigger);
  add(Effect::add_content_and_clear_solid, "water", Content::water);
  add(Effect::add_content_and_clear_solid, "areaportal", Content::area_portal);
  add(Effect::add_content_and_clear_solid, "qer_nocarve", Content::no_csg);
  add(Effect::clear_solid, "nonsolid discrete");
  add(Effect::origin, "origin");
  add(Effect::translucent, "translucent");
  add(Effect::opaque, "forceOpaque");
  add(Effect::mirror, "mirror");
  add(Effect::collision, "collision");
  add(Effect::no_shadows, "noShadows backSided");
  add(Effect::force_shadows, "forceShadows");
  add(Effect::two_sided, "twoSided");
  add(Effect::polygon_offset, "polygonOffset");
  add(Effect::decal_macro, "DECAL_MACRO");
  add(Effect::two_sided_decal_macro, "TWOSIDED_DECAL_MACRO");
  add(Effect::particle_macro, "PARTICLE_MACRO");
  add(Effect::glass_macro, "GLASS_MACRO");
  add(Effect::ambient_light, "ambientLight");
  add(Effect::blend_light, "blendLight");
  add(Effect::fog_light, "fogLight");
  add(Effect::gui, "guisurf");
  add(Effect::sort, "sort");
  add(Effect::editor_image, "qer_editorimage");
  add(Effect::diffuse_stage, "diffusemap basecolormap");
  add(Effect::lit_stage, "bumpmap specularmap normalmap rmaomap parallaxmap");
  add(Effect::image, "lightFalloffImage");
  add(Effect::cube_image, "lightFalloffCubeMap materialImage lightAmbientDiffuse lightAmbientSpecular");
  add(Effect::skip_one, "description spectrum");
  add(Effect::skip_line,
      "renderbump renderbumpflat deform decalInfo fogAlpha ambientRimColor frobstage_texture frobstage_diffuse");
  return keywords;
}

const Keywords& keywords() {
  static const Keywords table = make_keywords();
  return table;
}

Effect effect_of(const Token& word) {
  const auto found = keywords().find(word.text);
  return found == keywords().end() ? Effect::none : found->second.effect;
}

constexpr std::string_view image_options =
    "nearest linear clamp noclamp zeroclamp alphazeroclamp uncompressed highquality forceHighQuality nopicmip";

/// The words of a stage, of the same three engines. Those that expressions are made of are among them.
const std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase>& stage_words() {
  static const auto table = [] {
    std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> words;
    for (const std::string_view list :
         {image_options,
          std::string_view(
              "name blend map remoteRenderMap portalRenderMap mirrorRenderMap xrayRenderMap guiRenderMap "
              "renderTargetMap "
              "screen screen2 glassWarp videoMap soundMap cubeMap cubeMapSingle panoramaMap hdriMap cubeMapSize "
              "cameraCubeMap quakeCubeMap uncompressedCubeMap ignoreAlphaTest vertexColor inverseVertexColor "
              "privatePolygonOffset texGen normal reflect reflect2 skybox wobbleSky scroll translate scale centerScale "
              "shear rotate maskRed maskGreen maskBlue maskAlpha maskColor maskDepth ignoreDepth alphaTest colored "
              "color "
              "red green blue alpha rgb rgba if program fragmentProgram vertexProgram megaTexture vertexParm "
              "vertexParm2 "
              "fragmentMap stencil inclusive time sound fragmentPrograms min max parm0 parm1 parm2 parm3 parm4 parm5 "
              "parm6 parm7 "
              "parm8 parm9 parm10 parm11 global0 global1 global2 global3 global4 global5 global6 global7")})
      for (const std::string_view word : base::split_words(list)) words.insert(word);
    return words;
  }();
  return table;
}

enum class StageKind { unlit, diffuse, other_lit };

/// `cube` is the start of the names of six images.
enum class ImageUse { required, optional, cube };

struct Stage {
  StageKind kind = StageKind::unlit;
  bool shows_background = false;
  std::string_view image;
};

class MaterialParser {
 public:
  MaterialParser(const Body& body, Material& material) : body_(body), material_(material), lexer_(body.text) {}

  void run() {
    for (Token token = lexer_.next(); token && !token.is('}') && !fault_; token = lexer_.next()) {
      if (token.is('{')) {
        read_stage();
      } else if (const auto found = keywords().find(token.text); found != keywords().end()) {
        apply(found->second);
      } else {
        base::Suggestion suggestion(token.text);
        for (const auto& keyword : keywords()) suggestion.offer(keyword.first);
        judge_unknown(token, "a material keyword", suggestion.best());
      }
    }
    if (!fault_) return finish();
    material_ = {{std::move(material_.name), std::move(material_.file), std::move(fault_)}};
    make_default(material_);
  }

 private:
  /// Only Doom 3's keywords are all known. The Dark Mod keeps adding some, so there only a near miss is a fault.
  void judge_unknown(const Token& token, std::string_view what, std::optional<std::string_view> nearest) {
    const bool is_known = facts::material_keywords_known(body_.profile);
    if (is_known && (nearest || !facts::gains_keywords(body_.profile))) {
      fault_ = body_.source.error_at(
          token.at, base::in_quotes(token.text) + " is not " + std::string(what) + base::did_you_mean(nearest));
    } else if (is_known) {
      body_.doubt(token, what);
    }
    skip_arguments();
  }

  /// They may name images or declarations.
  void skip_arguments() {
    const char* const start = lexer_.position();
    lexer_.skip_arguments();
    if (body_.notes != nullptr) body_.notes->mention_words({start, lexer_.position()});
  }

  void apply(const Keyword& keyword) {
    switch (keyword.effect) {
      case Effect::none: break;
      case Effect::add_content: material_.contents.add(keyword.content); break;
      case Effect::add_content_and_clear_solid: material_.contents.add(keyword.content); [[fallthrough]];
      case Effect::clear_solid: material_.contents.remove(Content::solid); break;
      case Effect::origin: material_.contents = {Contents::bit(Content::origin)}; break;
      case Effect::translucent: coverage_ = Coverage::translucent; break;
      case Effect::collision: material_.collision = true; break;
      case Effect::mirror: material_.mirror = true; [[fallthrough]];
      case Effect::opaque: coverage_ = Coverage::opaque; break;
      case Effect::glass_macro: coverage_ = Coverage::translucent; [[fallthrough]];
      case Effect::two_sided: material_.two_sided = true; [[fallthrough]];
      case Effect::no_shadows: no_shadows_ = true; break;
      case Effect::force_shadows: force_shadows_ = true; break;
      case Effect::polygon_offset:
        material_.decal = true;
        if (Lexer ahead = lexer_; base::whole_number(ahead.next_whole().text)) lexer_ = ahead;
        break;
      case Effect::two_sided_decal_macro:
        material_.two_sided = true;
        coverage_ = Coverage::translucent;
        [[fallthrough]];
      case Effect::decal_macro:
        material_.decal = no_shadows_ = true;
        material_.contents.remove(Content::solid);
        break;
      case Effect::particle_macro:
        coverage_ = Coverage::translucent;
        material_.contents.remove(Content::solid);
        break;
      case Effect::ambient_light: material_.light = LightKind::ambient; break;
      case Effect::blend_light: material_.light = LightKind::blend; break;
      case Effect::fog_light: material_.light = LightKind::fog; break;
      case Effect::gui:
        has_gui_ = true;
        if (const Token gui = lexer_.next_whole(); !gui.is_one_of("entity entity2 entity3"))
          body_.require(NameKind::gui, gui);
        break;
      case Effect::skip_one: lexer_.next_whole(); break;
      case Effect::sort: is_portal_sky_ = lexer_.next_whole().is("portalSky"); break;
      case Effect::editor_image:
        material_.editor_image = read_image(ImageUse::optional);
        if (!facts::reads_on_after_editor_image(body_.profile)) lexer_.skip_arguments();
        break;
      case Effect::diffuse_stage: stages_.push_back({.kind = StageKind::diffuse, .image = read_image()}); break;
      case Effect::lit_stage: stages_.push_back({.kind = StageKind::other_lit, .image = read_image()}); break;
      case Effect::image: read_image(); break;
      case Effect::cube_image: read_image(ImageUse::cube); break;
      case Effect::skip_line: skip_arguments(); break;
    }
  }

  /// Reads a name, or an expression such as `addnormals(a, heightmap(b, 4))`, and returns the first image in it.
  std::string_view read_image(ImageUse use = ImageUse::required) {
    std::string_view first;
    for (std::size_t depth = 0; lexer_.peek() && !lexer_.peek().is_brace();) {
      const Token token = lexer_.next_whole();
      if (token.is(')')) {
        depth -= std::min<std::size_t>(depth, 1);
      } else if (!token.is(',') && opens_arguments(token)) {
        ++depth;
      } else if (token.kind != TokenKind::punctuation && !base::whole_number(token.text)) {
        if (first.empty()) first = token.text;
        note_image(token.text, token.at, use);
      }
      if (depth == 0) break;
    }
    return first;
  }

  bool opens_arguments(const Token& token) {
    return token.text.find('/') == std::string_view::npos && lexer_.accept('(');
  }

  void note_image(std::string_view image, const char* at, ImageUse use) {
    if (base::same_ignoring_case(image, "_currentRender")) uses_current_render_ = true;
    if (image.empty() || image.starts_with('_')) return;
    material_.images.emplace_back(image);
    if (body_.notes == nullptr) return;
    if (use == ImageUse::required) return body_.notes->require(NameKind::image, image, at);
    if (use == ImageUse::optional) return body_.notes->mention(NameKind::image, image, at);
    body_.notes->mention(NameKind::prefix, image.substr(0, image.rfind('.')), at);
  }

  void read_cube_map(std::string_view suffixes) {
    Lexer ahead = lexer_;
    const Token name = ahead.next_whole();
    if (name.is_brace() || ahead.peek().is('(')) return static_cast<void>(read_image(ImageUse::cube));
    lexer_ = ahead;
    // The engine drops this extension from the name of every image.
    const std::string stem(name.text.substr(0, name.text.rfind(".tga")));
    for (const std::string_view suffix : base::split_words(suffixes))
      note_image(std::string(stem).append(suffix), name.at, ImageUse::required);
  }

  /// Returns false for a word that takes no name.
  bool read_stage_source(const Token& token, Stage& stage) {
    if (token.is("map")) {
      stage.image = read_image();
    } else if (token.is("cubeMap")) {
      read_cube_map("_px _nx _py _ny _pz _nz");
    } else if (token.is("cameraCubeMap")) {
      read_cube_map("_forward _back _left _right _up _down");
    } else if (token.is_one_of("cubeMapSingle panoramaMap hdriMap quakeCubeMap")) {
      read_image(ImageUse::cube);
    } else if (token.is("fragmentMap")) {
      lexer_.next();
      bool is_cube = false;
      while (lexer_.peek().is_one_of(image_options) || lexer_.peek().is_one_of("cubeMap cameraCubeMap"))
        is_cube |= lexer_.next().is_one_of("cubeMap cameraCubeMap");
      read_image(is_cube ? ImageUse::cube : ImageUse::required);
    } else if (token.is("videoMap")) {
      while (lexer_.peek().is_one_of("loop withAudio")) lexer_.next();
      if (!lexer_.peek().is_brace()) note_video(lexer_.next_whole());
    } else if (token.is("name")) {
      lexer_.skip_arguments();
    } else if (token.is_one_of("soundMap program fragmentProgram vertexProgram megaTexture")) {
      if (!lexer_.peek().is_brace()) lexer_.next_whole();
    } else {
      return false;
    }
    return true;
  }

  /// Without a folder, the engine looks in `video/`.
  void note_video(const Token& name) const {
    const bool is_path = name.text.find_first_of("/\\") != std::string_view::npos;
    is_path ? body_.require(NameKind::file, name) : body_.mention(NameKind::file, name);
  }

  void check_stage_word(const Token& word) {
    // Letters right after a number are its suffix or its exponent.
    if (word.kind != TokenKind::word || !base::is_word_character(word.text.front()) || base::is_digit(word.at[-1]) ||
        word.at[-1] == '.' || stage_words().contains(word.text))
      return;
    if (lexer_.peek().is('[')) return body_.require(NameKind::table, word);
    judge_unknown(word, "a keyword of a stage", base::nearest_name(word.text, stage_words()));
  }

  void read_blend(Stage& stage) {
    const Token mode = lexer_.next();
    if (effect_of(mode) == Effect::diffuse_stage) {
      stage.kind = StageKind::diffuse;
    } else if (effect_of(mode) == Effect::lit_stage) {
      stage.kind = StageKind::other_lit;
    } else if (lexer_.accept(',')) {
      const bool source_reads_background = base::matches_glob(mode.text, "gl_*dst_*");
      stage.shows_background = !lexer_.next().is("gl_zero") || source_reads_background;
    } else {
      stage.shows_background = true;
      constexpr std::string_view modes = "blend add filter modulate none diffusemap bumpmap specularmap";
      if (!mode.is_one_of(modes))
        judge_unknown(mode, "a blend mode", base::nearest_name(mode.text, base::split_words(modes)));
    }
  }

  void read_stage() {
    Stage stage;
    while (!fault_) {
      const Token token = lexer_.next();
      if (!token || token.is('}')) break;
      if (token.is("blend")) read_blend(stage);
      if (token.is("alphaTest")) coverage_ = Coverage::perforated;
      if (token.is("mirrorRenderMap")) material_.mirror = true;
      if (token.is('{')) lexer_.leave_block();
      if (!read_stage_source(token, stage)) check_stage_word(token);
    }
    stages_.push_back(stage);
  }

  Coverage coverage_of_stages() const {
    if (stages_.empty()) return Coverage::translucent;
    const bool lit = std::ranges::any_of(stages_, [](const Stage& stage) { return stage.kind != StageKind::unlit; });
    return lit || !stages_.front().shows_background ? Coverage::opaque : Coverage::translucent;
  }

  void finish() {
    material_.declaration = body_.text;
    material_.coverage = coverage_.value_or(coverage_of_stages());
    if (material_.coverage != Coverage::translucent) material_.contents.add(Content::opaque);
    material_.casts_shadows = force_shadows_ || (!no_shadows_ && material_.coverage != Coverage::translucent);
    // The engine decides this last, after the contents and the shadows.
    if (uses_current_render_ && !is_portal_sky_) material_.coverage = Coverage::translucent;
    material_.drawn = has_gui_ || !stages_.empty();

    const auto diffuse = std::ranges::find(stages_, StageKind::diffuse, &Stage::kind);
    if (diffuse != stages_.end()) material_.diffuse_image = diffuse->image;
    if (material_.editor_image.empty()) material_.editor_image = material_.diffuse_image;
    if (material_.editor_image.empty() && !stages_.empty()) material_.editor_image = stages_.front().image;
  }

  const Body& body_;
  Material& material_;
  Lexer lexer_;
  std::vector<Stage> stages_;
  std::optional<Coverage> coverage_;
  std::optional<Error> fault_;
  bool no_shadows_ = false;
  bool force_shadows_ = false;
  bool has_gui_ = false;
  bool is_portal_sky_ = false;
  bool uses_current_render_ = false;
};

}  // namespace

void make_default(Material& material) {
  material.coverage = Coverage::translucent;
  material.casts_shadows = false;
}

void parse(const Body& body, Material& material) { MaterialParser(body, material).run(); }

}  // namespace d3map::assets

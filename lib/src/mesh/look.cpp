#include "mesh/look.hpp"

#include <algorithm>
#include <glm/exponential.hpp>

namespace d3map::mesh {
namespace {

/// Each stage that is merged into an image costs a pass over it.
constexpr std::size_t most_merged_stages = 4;

Vec3 light_of(const Rgba& color) { return glm::pow(Vec3(color), Vec3(display_gamma)); }

ImageProgram colored(const MaterialStage& stage) {
  return stage.color == Rgba(1) ? stage.image : applied(ImageStep::scale, {stage.image}, stage.color);
}

class LookMaker {
 public:
  LookMaker(const assets::Material& material, const MaterialStages& stages) : material_(material) {
    if (stages.deformed) lose(Shortfall::deform);
    if (stages.has_gui || material.mirror) lose(Shortfall::generated);
    if (material.decal) lose(Shortfall::polygon_offset);
    for (const MaterialStage& stage : stages.stages) admit(stage);
  }

  Look make() && {
    const MaterialStage* const diffuse = take(StageBlend::diffuse);
    const MaterialStage* const solid = diffuse != nullptr ? diffuse : take(StageBlend::replace);
    const bool covers =
        material_.coverage == assets::Coverage::opaque ||
        (solid != nullptr && (diffuse == nullptr || material_.coverage == assets::Coverage::perforated));
    if (covers) {
      cover(solid != nullptr ? solid : take(StageBlend::mix));
    } else {
      overlay(diffuse);
    }
    add_emission();
    if (diffuse != nullptr) add_relief();
    look_.unlit = look_.unlit && diffuse == nullptr && !look_[Slot::emission];
    if (std::ranges::any_of(left_, [](const MaterialStage* stage) { return stage->blend >= StageBlend::replace; }) ||
        (diffuse != nullptr && !left_.empty()))
      lose(Shortfall::layers);
    return std::move(look_);
  }

 private:
  void lose(Shortfall shortfall) { look_.shortfalls.insert(shortfall); }

  void admit(const MaterialStage& stage) {
    if (stage.moves) lose(Shortfall::animation);
    look_.tinted |= stage.tinted;
    const bool adds_nothing = stage.blend == StageBlend::add && Vec3(stage.color) == Vec3(0);
    if (stage.alpha_test && stage.image.is_known() && mask_ == nullptr) mask_ = &stage;
    if (stage.blend == StageBlend::none || adds_nothing) return;
    if (!stage.image.is_known()) return lose(Shortfall::generated);
    if (stage.turned || stage.blend == StageBlend::other) lose(Shortfall::layers);
    if (stage.blend != StageBlend::other) left_.push_back(&stage);
  }

  /// The first of its kind that is left, but rather one that does not need vertex colours.
  const MaterialStage* take(StageBlend blend) {
    auto found = std::ranges::find_if(
        left_, [&](const MaterialStage* each) { return each->blend == blend && !each->inverse_vertex_color; });
    if (found == left_.end()) found = std::ranges::find(left_, blend, &MaterialStage::blend);
    if (found == left_.end()) return nullptr;
    const MaterialStage* const stage = *found;
    left_.erase(found);
    return stage;
  }

  /// Works the stages of this kind into the texture, if they lie as it does.
  void merge(Look::Texture& texture, StageBlend blend, ImageStep step) {
    std::size_t merged = 0;
    std::erase_if(left_, [&](const MaterialStage* stage) {
      if (stage->blend != blend || stage->mapping != texture.mapping || ++merged > most_merged_stages) return false;
      texture.program = applied(step, {texture.program, colored(*stage)});
      return true;
    });
  }

  Look::Texture& paint(const MaterialStage& stage) {
    look_.color = {light_of(stage.color), stage.color.w};
    return look_[Slot::color].emplace(Look::Texture{stage.image, stage.mapping});
  }

  void take_alpha(Look::Texture& texture, const ImageProgram& from, const Mapping& mapping) {
    if (mapping != texture.mapping) lose(Shortfall::layers);
    texture.program = applied(ImageStep::with_alpha, {texture.program, from});
  }

  /// For a surface that hides what is behind it, except where its alpha test fails.
  void cover(const MaterialStage* solid) {
    if (solid == nullptr) solid = take(StageBlend::filter);
    if (solid == nullptr) {
      if (std::ranges::count(left_, StageBlend::add, &MaterialStage::blend) > 0) look_.color = {0, 0, 0, 1};
      return;
    }
    look_.unlit = true;
    Look::Texture& texture = paint(*solid);
    merge(texture, StageBlend::filter, ImageStep::multiply);
    look_.color.w = 1;
    if (mask_ == nullptr) return;
    look_.alpha = AlphaMode::mask;
    look_.alpha_cutoff = mask_->alpha_test.value_or(0);
    look_.color.w = mask_->color.w;
    const bool has_that_alpha = texture.program.step == ImageStep::file && mask_->image.step == ImageStep::file &&
                                texture.program.name == mask_->image.name;
    if (!has_that_alpha) take_alpha(texture, mask_->image, mask_->mapping);
  }

  /// For a decal, glass or a glow. glTF can only mix by alpha, so other blends are turned into the nearest mix.
  void overlay(const MaterialStage* diffuse) {
    look_.alpha = AlphaMode::blend;
    if (const MaterialStage* const mixed = take(StageBlend::mix)) {
      look_.unlit = true;
      Look::Texture& texture = paint(diffuse != nullptr ? *diffuse : *mixed);
      look_.color.w = mixed->color.w;
      if (diffuse != nullptr) take_alpha(texture, mixed->image, mixed->mapping);
      return;
    }
    if (const MaterialStage* const filter = take(StageBlend::filter)) {
      Look::Texture shade{colored(*filter), filter->mapping};
      merge(shade, StageBlend::filter, ImageStep::multiply);
      shade.program = applied(ImageStep::shade, {shade.program});
      if (diffuse != nullptr) take_alpha(paint(*diffuse), shade.program, shade.mapping);
      if (diffuse == nullptr) look_[Slot::color] = std::move(shade);
    } else if (diffuse != nullptr) {
      // The engine adds the lit image to what is behind it.
      paint(*diffuse).program = applied(ImageStep::glow, {diffuse->image});
    } else if (const MaterialStage* const added = take(StageBlend::add)) {
      Look::Texture glow{colored(*added), added->mapping};
      merge(glow, StageBlend::add, ImageStep::add);
      glow.program = applied(ImageStep::glow, {glow.program});
      look_[Slot::color] = look_[Slot::emission] = std::move(glow);
      look_.color = {0, 0, 0, 1};
      look_.emission = Vec3(1);
    } else {
      return;
    }
    lose(Shortfall::blending);
  }

  void add_emission() {
    const MaterialStage* const added = look_[Slot::emission] ? nullptr : take(StageBlend::add);
    if (added == nullptr) return;
    const bool alone = std::ranges::count(left_, StageBlend::add, &MaterialStage::blend) == 0;
    look_.emission = alone ? light_of(added->color) : Vec3(1);
    merge(look_[Slot::emission].emplace(Look::Texture{alone ? added->image : colored(*added), added->mapping}),
          StageBlend::add, ImageStep::add);
  }

  void add_relief() {
    const auto fill = [&](Slot slot, ImageStep step, const MaterialStage& stage) {
      look_[slot] = Look::Texture{applied(step, {stage.image}), stage.mapping};
    };
    if (const MaterialStage* const bump = take(StageBlend::bump);
        bump != nullptr && bump->image.step != ImageStep::plain)
      fill(Slot::normal, ImageStep::gltf_normals, *bump);
    if (const MaterialStage* const rmao = take(StageBlend::rmao)) {
      fill(Slot::roughness, ImageStep::gltf_rmao, *rmao);
      look_.physical = true;
      look_.specular = Vec3(1);
    } else if (const MaterialStage* const specular = take(StageBlend::specular)) {
      // glTF's white reflects 4 percent, and the engine's highlights are far brighter.
      constexpr double gain = 8;
      look_[Slot::specular] = Look::Texture{specular->image, specular->mapping};
      look_.specular = light_of(specular->color) * gain;
      fill(Slot::roughness, ImageStep::roughness, *specular);
    }
  }

  const assets::Material& material_;
  Look look_;
  /// The stages that have not found a place yet.
  std::vector<const MaterialStage*> left_;
  const MaterialStage* mask_ = nullptr;
};

}  // namespace

std::string_view describe(Shortfall shortfall) {
  switch (shortfall) {
    case Shortfall::missing_image: return "materials without a texture, as an image of theirs is missing or unreadable";
    case Shortfall::generated: return "materials without their reflection, sky, GUI, video or shader program";
    case Shortfall::animation: return "materials whose animation stands still";
    case Shortfall::layers: return "materials with more layers than glTF has room for";
    case Shortfall::blending: return "materials that add or filter, which glTF's blending only comes near";
    case Shortfall::deform: return "materials that no longer deform their surfaces";
    case Shortfall::polygon_offset: return "decals that may flicker on their walls without --lift-decals";
    case Shortfall::tint: return "materials that do not take their entities' _color";
  }
  return {};
}

Look look_of(const assets::Material& material, const MaterialStages& stages) {
  return LookMaker(material, stages).make();
}

}  // namespace d3map::mesh

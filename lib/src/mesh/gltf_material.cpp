#include "mesh/gltf_material.hpp"

#include <map>

#include "base/numbers.hpp"

namespace d3map::mesh {
namespace {

std::string json_color(const Vec3& color) { return json_numbers({color.x, color.y, color.z}); }

class MaterialWriter {
 public:
  void add_plain(const assets::Material& material) {
    const Vec3 color = stand_in_color(material);
    const JsonObject surface =
        JsonObject().add("baseColorFactor", json_numbers({color.x, color.y, color.z, 1})).add("metallicFactor", 0);
    finish(material, named(material).add("pbrMetallicRoughness", surface.text()));
  }

  void add_dressed(const assets::Material& material, const DressedMaterial& dressed) {
    const Look& look = dressed.look;
    JsonObject members = named(material), surface, extensions;
    add_texture(surface, "baseColorTexture", dressed, Slot::color);
    if (look.color != Rgba(1))
      surface.add("baseColorFactor", json_numbers({look.color.x, look.color.y, look.color.z, look.color.w}));
    add_texture(surface, "metallicRoughnessTexture", dressed, Slot::roughness);
    const bool physical = look.physical && dressed.image(Slot::roughness);
    members.add("pbrMetallicRoughness", surface.add("metallicFactor", physical ? 1U : 0U).text());
    add_texture(members, "normalTexture", dressed, Slot::normal);
    if (physical) add_texture(members, "occlusionTexture", dressed, Slot::roughness);
    add_texture(members, "emissiveTexture", dressed, Slot::emission);
    if (look.emission != Vec3(0)) members.add("emissiveFactor", json_color(look.emission));
    if (look.alpha == AlphaMode::blend) members.add("alphaMode", json_string("BLEND"));
    if (look.alpha == AlphaMode::mask)
      members.add("alphaMode", json_string("MASK")).add("alphaCutoff", base::format_number(look.alpha_cutoff));

    if (look.unlit) {
      extend(extensions, "KHR_materials_unlit", {});
    } else if (dressed.image(Slot::specular)) {
      JsonObject specular = JsonObject().add("specularColorFactor", json_color(look.specular));
      add_texture(specular, "specularColorTexture", dressed, Slot::specular);
      extend(extensions, "KHR_materials_specular", specular);
    } else if (!physical) {
      extend(extensions, "KHR_materials_specular", JsonObject().add("specularFactor", 0));
    }
    if (look.unlit || !physical) members.add("extensions", extensions.text());
    finish(material, members);
  }

  GltfMaterials lists;

 private:
  static JsonObject named(const assets::Material& material) {
    return JsonObject().add("name", json_string(material.name));
  }

  void finish(const assets::Material& material, JsonObject members) {
    if (material.two_sided) members.add("doubleSided", "true");
    lists.materials.push_back(members.text());
  }

  void extend(JsonObject& extensions, std::string_view name, const JsonObject& members) {
    lists.extensions.insert(name);
    extensions.add(name, members.text());
  }

  void add_texture(JsonObject& holder, std::string_view key, const DressedMaterial& dressed, Slot slot) {
    const std::optional<std::size_t> image = dressed.image(slot);
    const std::optional<Look::Texture>& texture = dressed.look[slot];
    if (!image || !texture) return;
    const auto& [scale, offset, clamped] = texture->mapping;
    JsonObject use = JsonObject().add("index", texture_of(*image, clamped)), extensions;
    if (scale != Vec2(1) || offset != Vec2(0)) {
      extend(extensions, "KHR_texture_transform",
             JsonObject()
                 .add("offset", json_numbers({offset.x, offset.y}))
                 .add("scale", json_numbers({scale.x, scale.y})));
      use.add("extensions", extensions.text());
    }
    holder.add(key, use.text());
  }

  std::size_t texture_of(std::size_t image, bool clamped) {
    const auto [place, is_new] = numbers_.try_emplace({image, clamped}, lists.textures.size());
    if (!is_new) return place->second;
    constexpr std::size_t clamp_to_edge = 33071;
    JsonObject texture = JsonObject().add("source", image);
    if (clamped) {
      lists.samplers = {JsonObject().add("wrapS", clamp_to_edge).add("wrapT", clamp_to_edge).text()};
      texture.add("sampler", 0);
    }
    lists.textures.push_back(texture.text());
    return place->second;
  }

  std::map<std::pair<std::size_t, bool>, std::size_t> numbers_;
};

}  // namespace

GltfMaterials gltf_materials(const MeshModel& model, const Textures& textures) {
  MaterialWriter writer;
  for (std::size_t i = 0; i < model.materials.size(); ++i) {
    if (textures.materials.empty()) writer.add_plain(*model.materials[i]);
    if (!textures.materials.empty()) writer.add_dressed(*model.materials[i], textures.materials[i]);
  }
  return std::move(writer.lists);
}

}  // namespace d3map::mesh

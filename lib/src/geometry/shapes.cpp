#include "geometry/shapes.hpp"

#include <unordered_map>

#include "base/parallel.hpp"
#include "scene/numbering.hpp"

namespace d3map::geometry {

namespace {

/// The names lie too far apart in the text for the processor to foresee.
void prefetch_materials([[maybe_unused]] const scene::PrimitiveRecord& record) {
#ifdef __GNUC__
  for (std::size_t part = 0; part < record.part_count; ++part) __builtin_prefetch(record.material(part).data());
#endif
}

}  // namespace

const BrushShape& Shapes::shape(Brush brush) const {
  const auto build = [this] {
    const std::vector<Primitive> primitives = scene::all_primitives(map_);
    std::vector<BrushShape> shapes(scene::id_limit(map_));
    base::parallel_ranges(primitives.size(), 256, [&](std::size_t begin, std::size_t end) {
      BrushShaper shaper(SlightTilt::snapped);
      for (std::size_t i = begin; i < end; ++i)
        if (const std::optional<Brush> each = primitives[i].as<Brush>()) shapes[each->id()] = shaper.shape(*each);
    });
    return shapes;
  };
  return shapes_.get(build, scene::revision(map_))[brush.id()];
}

const Shapes::MaterialTable& Shapes::material_table() const {
  const auto build = [this] {
    MaterialTable table;
    table.first_part.resize(scene::id_limit(map_));
    std::unordered_map<std::string_view, MaterialId> ids;
    const std::vector<Primitive> primitives = scene::all_primitives(map_);
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      constexpr std::size_t ahead = 4;
      if (i + ahead < primitives.size()) prefetch_materials(scene::record(primitives[i + ahead]));
      const Primitive primitive = primitives[i];
      const scene::PrimitiveRecord& record = scene::record(primitive);
      table.first_part[primitive.id()] = static_cast<std::uint32_t>(table.of_parts.size());
      for (std::size_t part = 0; part < record.part_count; ++part) {
        const std::string_view name = record.material(part);
        // Neighbouring faces mostly share their material, and comparing is cheaper than hashing.
        if (!table.of_parts.empty() && table.names[table.of_parts.back()] == name) {
          table.of_parts.push_back(table.of_parts.back());
          continue;
        }
        const auto [entry, added] = ids.try_emplace(name, static_cast<MaterialId>(table.names.size()));
        if (added) table.names.push_back(name);
        table.of_parts.push_back(entry->second);
      }
    }
    return table;
  };
  return materials_.get(build, scene::revision(map_));
}

std::span<const MaterialId> Shapes::materials(Primitive primitive) const {
  const MaterialTable& table = material_table();
  return std::span(table.of_parts).subspan(table.first_part[primitive.id()], scene::record(primitive).part_count);
}

}  // namespace d3map::geometry

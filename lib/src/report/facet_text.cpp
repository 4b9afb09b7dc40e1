#include "report/facet_text.hpp"

#include "report/packed_numbers.hpp"

namespace d3map::report {

std::string facet_text(const FloorPlan& plan) {
  PackedNumbers numbers;
  std::int64_t area = 0, entity = 0, primitive = 0, material = 0;
  PackedNumbers::Steps last_fine{}, last_whole{};
  const auto or_none = [](const std::optional<std::uint32_t>& number) { return number ? std::int64_t{*number} : -1; };
  for (const std::vector<Facet>* facets : {&plan.facets, &plan.undrawn})
    for (const Facet& facet : *facets) {
      numbers.add(std::int64_t{facet.point_count} * 16 + (facet.overhead ? 8 : 0) + static_cast<int>(facet.kind));
      numbers.add_change(area, or_none(facet.area));
      numbers.add_change(entity, facet.entity);
      numbers.add_change(primitive, or_none(facet.primitive));
      numbers.add_change(material, or_none(facet.material));
      for (const Vec3& point : plan.polygon(facet))
        numbers.add_change(facet.material ? last_fine : last_whole,
                           facet.material ? point * fine_steps_per_unit : point);
    }
  return std::move(numbers.text);
}

}  // namespace d3map::report

#include "sight/columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "world/hull.hpp"

namespace d3map::sight {
namespace {

/// The least z of the normal of a floor that the engine lets the player stand on.
constexpr double least_flatness = 0.7;
constexpr double half_column = column_width / 2;
constexpr float endless = std::numeric_limits<float>::infinity();

bool is_named_like_aid(const game::Spawn& spawn) {
  const std::string_view model = spawn.value("model");
  return spawn.class_matches("*rope*") || spawn.class_matches("*ladder*") || base::matches_glob(model, "*ladder*") ||
         base::matches_glob(model, "*stair*");
}

/// Ladders and water; lifts, which are taken to go any height; and ropes and stairs whose shape is not known.
std::vector<Box> find_aids(const Scenery& scenery) {
  constexpr double arm = 24, unknown_width = 64, unknown_height = 256, lift_height = 4096;
  std::vector<Box> aids;
  for (const Body& body : scenery.bodies()) {
    if (body.piece_count == 0) continue;
    if (body.role == role::lift && (body.traits & trait::stops_player) != 0) {
      const Vec3 travel(0, 0, lift_height);
      aids.push_back({body.bounds.min - travel, body.bounds.max + travel});
    } else if (body.spawn->class_matches("*liquid*") || body.spawn->class_matches("*rope*")) {
      aids.push_back(body.bounds.grown(arm));
    }
    if ((body.traits & (trait::ladder | trait::water)) == 0) continue;
    for (const Piece& piece : scenery.pieces(body)) {
      const Vec3 wider((piece.traits & trait::ladder) != 0 ? Vec2(arm) : Vec2(0), 0);
      if ((piece.traits & (trait::ladder | trait::water)) != 0)
        aids.push_back({piece.bounds.min - wider, piece.bounds.max + wider});
    }
  }
  for (const Unknown& unknown : scenery.unknowns()) {
    const Vec3 wider = unknown.radius > 0 ? Vec3(unknown_width, unknown_width, unknown_height) : Vec3(arm, arm, 0);
    if (is_named_like_aid(scenery.spawns()[unknown.entity.index()]))
      aids.push_back({unknown.core.min - wider, unknown.core.max + wider});
  }
  std::erase_if(aids, [](const Box& box) { return !spatial::Bvh::can_hold(box); });
  return aids;
}

/// How far a plane's distance can differ between the middle of a column and its corners.
double spread_of(const Vec3& normal) { return half_column * (std::abs(normal.x) + std::abs(normal.y)); }

}  // namespace

ColumnCutter::ColumnCutter(const Scenery& scenery) : scenery_(scenery), aids_(find_aids(scenery)) {
  std::vector<spatial::Bvh::Item> items;
  items.reserve(aids_.size());
  for (std::uint32_t i = 0; i < aids_.size(); ++i) items.push_back({aids_[i], i});
  aid_index_ = spatial::Bvh(items);
}

/// Calls `visit(column, middle)`. What only touches a column stays out of it, but a sheet between two goes into one.
template <typename Visit>
void ColumnCutter::for_columns_under(const Box& box, const Visit& visit) {
  constexpr double slack = 0.05;
  const Vec2 first = glm::floor((Vec2(box.min) + slack - corner_) / column_width);
  const Vec2 last = glm::max(first, glm::floor((Vec2(box.max) - slack - corner_) / column_width));
  const Vec2 from = glm::max(first, 0.0), to = glm::min(last, side_ - 1.0);
  for (int y = static_cast<int>(from.y); y <= static_cast<int>(to.y); ++y) {
    for (int x = static_cast<int>(from.x); x <= static_cast<int>(to.x); ++x) {
      visit(static_cast<std::size_t>(y) * tile_columns + static_cast<std::size_t>(x),
            Vec3(corner_ + (Vec2(x, y) + 0.5) * column_width, 0));
      ++steps_;
    }
  }
}

void ColumnCutter::add_solid(std::size_t column, double low, double high, bool is_level) {
  const Span span{static_cast<float>(low), static_cast<float>(high), is_level};
  std::vector<Span>& spans = solids_[column];
  if (spans.empty() || span.low > spans.back().high || span.high < spans.back().low) return spans.push_back(span);
  Span& last = spans.back();
  last.is_level = span.high > last.high + 4 ? is_level : last.is_level || (is_level && span.high > last.high - 4);
  last.low = std::min(last.low, span.low);
  last.high = std::max(last.high, span.high);
}

void ColumnCutter::add_brush(const Piece& piece) {
  // The bounds stand for the faces that are square with the axes.
  planes_.clear();
  bool has_flat_top = false;
  for (const geometry::Side& side : piece.shape->sides) {
    if (side.vertex_count == 0) continue;
    const Plane plane =
        piece.body->is_turned ? piece.body->to_world(side.plane) : side.plane.moved(piece.body->to_world.origin);
    const Vec3 lean = glm::abs(plane.normal);
    has_flat_top |= plane.normal.z > 0.9999;
    if (std::max({lean.x, lean.y, lean.z}) < 0.9999999) planes_.push_back(plane);
  }
  for_columns_under(piece.bounds, [&](std::size_t column, const Vec3& middle) {
    double low = piece.bounds.min.z, high = piece.bounds.max.z;
    bool is_level = has_flat_top, is_walled = false;
    steps_ += planes_.size();
    for (const Plane& plane : planes_) {
      const double nearest = plane.distance(middle) - spread_of(plane.normal);
      if (std::abs(plane.normal.z) < 1e-6) {
        is_walled |= nearest > -0.01;
      } else if (plane.normal.z < 0) {
        low = std::max(low, -nearest / plane.normal.z);
      } else if (const double top = -nearest / plane.normal.z; top < high) {
        high = top;
        is_level = plane.normal.z >= least_flatness;
      }
    }
    if (!is_walled && low < high) add_solid(column, low, high, is_level);
  });
}

void ColumnCutter::add_triangle(const Facet& facet) {
  const Box box = geometry::bounds_of(facet.points);
  const Vec3& normal = facet.plane.normal;
  const bool is_level = std::abs(normal.z) >= least_flatness;
  const bool is_small = box.size().x < column_width && box.size().y < column_width;
  for_columns_under(box, [&](std::size_t column, const Vec3& middle) {
    if (is_small) return add_solid(column, box.min.z, box.max.z, is_level);
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 &start = facet.points[i], along = facet.points[(i + 1) % 3] - start;
      const Vec3 outward = Vec3(-along.y, along.x, 0) * (normal.z < 0 ? -1.0 : 1.0);
      if (glm::dot(outward, middle - start) > spread_of(outward) + 1e-6) return;
    }
    if (std::abs(normal.z) < 1e-6) return add_solid(column, box.min.z, box.max.z, false);
    const double height = -facet.plane.distance(middle) / normal.z, spread = spread_of(normal) / std::abs(normal.z);
    add_solid(column, std::clamp(height - spread, box.min.z, box.max.z),
              std::clamp(height + spread, box.min.z, box.max.z), is_level);
  });
}

void ColumnCutter::add_gaps(std::size_t column, std::vector<Gap>& gaps) {
  std::vector<Span>& spans = solids_[column];
  std::ranges::sort(spans, [](const Span& a, const Span& b) {
    return a.low != b.low ? a.low < b.low : std::pair(a.high, a.is_level) < std::pair(b.high, b.is_level);
  });
  spans.push_back({endless, endless, false});
  float floor = -endless;
  bool is_level = false;
  for (const Span& span : spans) {
    if (span.low - floor >= least_headroom) {
      Gap& gap = gaps.emplace_back(Gap{floor, span.low, floor, is_level});
      for (const Span& aid : aided_[column])
        if (aid.low < gap.ceiling && aid.high > floor)
          gap.hold = std::max(gap.hold, std::min(aid.high, gap.ceiling - least_headroom));
    }
    // A low rim or a bevel does not spoil the floor beside it.
    is_level = span.high > floor + 8 ? span.is_level : is_level || (span.is_level && span.high > floor - 8);
    floor = std::max(floor, span.high);
  }
  spans.clear();
  aided_[column].clear();
}

bool ColumnCutter::fills_tile(const Box& box) const {
  return box.min.x <= corner_.x && box.min.y <= corner_.y && box.max.x >= corner_.x + tile_width &&
         box.max.y >= corner_.y + tile_width;
}

Columns ColumnCutter::cut(int x, int y) {
  corner_ = Vec2(x, y) * tile_width;
  const Box tile{Vec3(corner_ - 0.1, -2 * geometry::world_limit),
                 Vec3(corner_ + tile_width, 2 * geometry::world_limit)};
  Columns columns{.is_plain = true};
  pieces_.clear();
  scenery_.touching(tile, {trait::stops_player, role::lasting}, [&](const Piece& piece) {
    pieces_.push_back(&piece);
    columns.is_plain = columns.is_plain && piece.shape != nullptr && !piece.body->is_turned &&
                       fills_tile(piece.bounds) && world::is_upright_box(*piece.shape);
    return true;
  });
  std::vector<Box> aids;
  aid_index_.touching(tile, [&](std::uint32_t number) {
    columns.is_plain &= fills_tile(aids.emplace_back(aids_[number]));
    return true;
  });
  side_ = columns.is_plain ? 1 : tile_columns;

  for (const Piece* piece : pieces_) {
    if (piece->mesh != nullptr) {
      scenery_.facets(*piece, tile, trait::stops_player, [&](const Facet& facet) {
        add_triangle(facet);
        return true;
      });
    } else if ((piece->traits & trait::water) == 0) {
      add_brush(*piece);
    }
  }
  for (const Box& aid : aids) {
    for_columns_under(aid, [&](std::size_t column, const Vec3&) {
      aided_[column].push_back({static_cast<float>(aid.min.z), static_cast<float>(aid.max.z), true});
    });
  }

  const std::size_t count = columns.is_plain ? 1 : columns_per_tile;
  columns.gaps.reserve(3 * count);
  for (std::size_t column = 0; column < count; ++column) {
    columns.first[column] = static_cast<std::uint32_t>(columns.gaps.size());
    add_gaps(column, columns.gaps);
  }
  columns.first[count] = static_cast<std::uint32_t>(columns.gaps.size());
  steps_ += columns.gaps.size() + pieces_.size() + aids.size();
  return columns;
}

}  // namespace d3map::sight

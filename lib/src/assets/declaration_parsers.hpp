// Parsers of the bodies that scan_declarations() finds. Each fills in everything but `name` and `file`. A body that
// the engine refuses gives the engine's default, with a `fault`.
#pragma once

#include <string_view>

#include "assets/declarations.hpp"
#include "base/source_text.hpp"
#include "d3map/profile.hpp"

namespace d3map::assets {

struct Body {
  /// Locates faults.
  const base::SourceText& source;
  std::string_view text;
  Profile profile;
};

void parse(const Body& body, ClassDef& def);
void parse(const Body& body, Material& material);
void parse(const Body& body, ModelDef& def);
void parse(const Body& body, Skin& skin);
void parse(const Body& body, Sound& sound);
void parse(const Body& body, Particle& particle);

/// Makes it what the engine shows for an undeclared or broken material: solid and drawn, but translucent.
void make_default(Material& material);

}  // namespace d3map::assets

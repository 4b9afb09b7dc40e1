// Parsers of the bodies that scan_declarations() finds. Each fills in everything but `name` and `file`. A body that
// the engine refuses gives the engine's default, with a `fault`.
#pragma once

#include <string_view>

#include "assets/declaration_scanner.hpp"
#include "assets/declarations.hpp"
#include "assets/reference.hpp"
#include "base/source_text.hpp"
#include "d3map/profile.hpp"

namespace d3map::assets {

struct Token;

/// A declaration of any type from `fx` on, of which only the name and the fault are kept.
struct Plain : Asset {};

struct Body {
  /// Locates faults.
  const base::SourceText& source;
  std::string_view text;
  Profile profile;
  DeclarationType type = DeclarationType::other;
  /// If it is set, it gets what the body names.
  Notes* notes = nullptr;

  void require(NameKind kind, const Token& name) const;
  void mention(NameKind kind, const Token& name) const;
  /// Notes that the word is not `what`, such as "a material keyword", in the engine that we know.
  void doubt(const Token& word, std::string_view what) const;
};

void parse(const Body& body, ClassDef& def);
void parse(const Body& body, Material& material);
void parse(const Body& body, ModelDef& def);
void parse(const Body& body, Skin& skin);
void parse(const Body& body, Sound& sound);
void parse(const Body& body, Particle& particle);
void parse(const Body& body, Plain& plain);

/// Makes it what the engine shows for an undeclared or broken material: solid and drawn, but translucent.
void make_default(Material& material);

}  // namespace d3map::assets

#include "game/aas.hpp"

#include <algorithm>

#include "game/spawn_keys.hpp"

namespace d3map::game {

bool is_aas_size(const assets::Game& game, std::string_view size) {
  const assets::EntityClass* types = game.entity_class("aas_types");
  return types != nullptr &&
         std::ranges::any_of(keys_starting(*types, "type"), [&](const KeyValue& pair) { return pair.value == size; });
}

}  // namespace d3map::game

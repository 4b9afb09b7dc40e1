// What the files that dmap writes tell about the map that they were made from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace d3map::format {

/// This much of a file's start is enough for stored_crc().
inline constexpr std::size_t compiled_header_bytes = 128;

/// The geometry_crc() in a `.cm` or `.aas` file: the number after `CM "1.00"` or `DewmAAS "1.07"`.
std::optional<std::uint32_t> stored_crc(std::string_view start);

/// The names of the models in a `.proc` file: one for each area, and one for each entity with primitives.
std::vector<std::string_view> proc_model_names(std::string_view text);

}  // namespace d3map::format

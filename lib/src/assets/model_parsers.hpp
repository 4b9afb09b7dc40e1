// Readers of model files that match the engine's: the same axes, winding and material names, and the same faces
// dropped. Each fills in a model's surfaces, bounds and joints.
#pragma once

#include <string>
#include <string_view>

#include "assets/model.hpp"
#include "base/bytes.hpp"
#include "base/source_text.hpp"
#include "d3map/result.hpp"

namespace d3map::assets {

Result<Model> parse_ase(const base::SourceText& source);
Result<Model> parse_obj(const base::SourceText& source);
Result<Model> parse_md5mesh(const base::SourceText& source);
/// LWO2 or the older LWOB.
Result<Model> parse_lwo(std::string_view bytes, const std::string& path);

/// Chooses by the extension of `path`. A format that only the engine reads gives a model without surfaces.
Result<Model> parse_model(base::Bytes bytes, const std::string& path);

}  // namespace d3map::assets

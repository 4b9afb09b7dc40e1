#pragma once

#include <span>

#include "mesh/image_program.hpp"

namespace d3map::mesh {

/// The pixels of one step. As in the engine, further inputs are resampled to the size of the first, unless that is a
/// single pixel.
Image take_step(ImageStep step, std::span<const std::shared_ptr<const Image>> inputs, const Rgba& numbers);

}  // namespace d3map::mesh

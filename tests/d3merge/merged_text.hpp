// Merges maps that are given as text.
#pragma once

#include <string>
#include <vector>

#include "merge/merge.hpp"

namespace d3map::test {

using Lines = std::vector<std::string>;

struct Files {
  Files(std::string map_text, std::string side_text = {}) : map(std::move(map_text)), side_file(std::move(side_text)) {}

  std::string map;
  /// Empty for none.
  std::string side_file;
};

struct MergeOutcome : Files {
  /// Such as "key: a (light): key on: 0 / 2", with ours and theirs at the end.
  Lines conflicts;
  /// Such as "link: ...".
  Lines damage;
  Lines warnings;
};

/// Throws, and so fails the test, if the merge fails.
MergeOutcome merged(const Files& base, const Files& ours, const Files& theirs, const merge::Options& options = {});

/// What d3diff finds between the two, such as "moved brush".
Lines differences(const std::string& a, const std::string& b);

/// With the given lines in the blocks `Layers` and `NodeToLayerMapping`, and further blocks.
std::string side_file_text(const Lines& layer_names, const Lines& layers_of_nodes, const std::string& more = {});
/// For each node in file order, the names of its layers with `+` between them. Throws if the side file does not fit.
Lines layers_of(const Files& files);

}  // namespace d3map::test

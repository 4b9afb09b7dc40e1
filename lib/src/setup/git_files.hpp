// The files that tell git and a CI service about d3map.
#pragma once

#include "d3map/setup.hpp"

namespace d3map::setup {

/// Writes the file and adds it to the report. One that is there already is kept, and reported as that.
Status write_if_absent(const std::filesystem::path& file, std::string_view content, std::string summary,
                       SetupReport& report);

Status set_up_attributes(const std::filesystem::path& folder, SetupReport& report);
/// The job goes to the top of the repository that holds the folder, if one does.
Status set_up_ci(const std::filesystem::path& folder, const SetupOptions& options, SetupReport& report);

}  // namespace d3map::setup

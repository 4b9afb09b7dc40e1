// The files of page/, which cmake/EmbedPage.cmake compiles in.
#pragma once

#include <string_view>

namespace d3map::report::embedded {

/// Whole pages, with their style and script. report_page.cpp fills in what comes from the maps.
std::string_view report_html();
std::string_view index_html();
std::string_view drawing_css();

}  // namespace d3map::report::embedded

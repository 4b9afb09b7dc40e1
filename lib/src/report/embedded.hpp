// The files of page/, which cmake/EmbedPage.cmake compiles in.
#pragma once

#include <string>

namespace d3map::report::embedded {

/// Whole pages, with their style and script. report_page.cpp fills in what comes from the maps.
std::string report_html();
std::string index_html();
std::string drawing_css();
/// The build machine's three.js, after its licence. See cmake/ThreeJs.cmake.
std::string three_js();

}  // namespace d3map::report::embedded

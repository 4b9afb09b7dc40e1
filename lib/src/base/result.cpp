#include "d3map/result.hpp"

namespace d3map {

std::string to_string(const Error& error) {
  std::string text = error.path;
  if (error.line > 0) {
    if (!text.empty()) text += ':';
    text += std::to_string(error.line) + ':' + std::to_string(error.column);
  }
  if (!text.empty()) text += ": ";
  return text + error.message;
}

}  // namespace d3map

#include "mesh/image_program.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "mesh/image_steps.hpp"

namespace d3map::mesh {
namespace {

struct ImageFunction {
  std::string_view name;
  ImageStep step;
  std::size_t images = 1;
  int numbers = 0;
};

constexpr auto image_functions = std::to_array<ImageFunction>({{"heightmap", ImageStep::heightmap, 1, 1},
                                                               {"addnormals", ImageStep::add_normals, 2},
                                                               {"smoothnormals", ImageStep::smooth_normals},
                                                               {"add", ImageStep::add, 2},
                                                               {"scale", ImageStep::scale, 1, 4},
                                                               {"invertAlpha", ImageStep::invert_alpha},
                                                               {"invertColor", ImageStep::invert_color},
                                                               {"invertGreen", ImageStep::invert_green},
                                                               {"makeIntensity", ImageStep::make_intensity},
                                                               {"makeAlpha", ImageStep::make_alpha},
                                                               {"combineRgba", ImageStep::combine, 3}});

/// Real programs have up to four.
constexpr std::size_t most_image_steps = 16;

void leave_arguments(assets::Lexer& lexer) {
  for (std::size_t depth = 1; depth > 0 && lexer.peek() && !lexer.peek().is_brace();) {
    const assets::Token token = lexer.next();
    if (token.is('(')) ++depth;
    if (token.is(')')) --depth;
  }
}

ImageProgram read_steps(assets::Lexer& lexer, std::size_t& steps_left) {
  if (!lexer.peek() || lexer.peek().is_brace()) return {};
  const assets::Token word = lexer.next_whole();
  if (word.text.find('/') != std::string_view::npos || !lexer.accept('(')) return image_named(word.text);

  ImageProgram program;
  for (const ImageFunction& function : image_functions) {
    if (!word.is(function.name) || steps_left == 0) continue;
    --steps_left;
    program.step = function.step;
    for (std::size_t i = 0; i < function.images; ++i)
      program.inputs.push_back(i == 0 || lexer.accept(',') ? read_steps(lexer, steps_left) : ImageProgram());
    for (int i = 0; i < function.numbers && lexer.accept(',') && !lexer.peek().is_brace(); ++i)
      program.numbers[i] = std::clamp(base::leading_number(lexer.next_whole().text), -1e6, 1e6);
  }
  leave_arguments(lexer);
  return program;
}

}  // namespace

bool ImageProgram::is_known() const {
  return step != ImageStep::unknown && std::ranges::all_of(inputs, &ImageProgram::is_known);
}

std::string_view ImageProgram::first_file() const {
  for (const ImageProgram& input : inputs)
    if (const std::string_view file = input.first_file(); !file.empty()) return file;
  return name;
}

ImageProgram applied(ImageStep step, std::vector<ImageProgram> inputs, const Rgba& numbers) {
  return {step, {}, std::move(inputs), numbers};
}

ImageProgram image_named(std::string_view name) {
  if (base::same_ignoring_case(name, "_white")) return applied(ImageStep::plain, {});
  if (base::same_ignoring_case(name, "_black")) return applied(ImageStep::plain, {}, Rgba(0));
  if (base::same_ignoring_case(name, "_flat")) return applied(ImageStep::plain, {}, {128 / 255.0, 128 / 255.0, 1, 1});
  if (name.empty() || name.starts_with('_')) return {};
  return {ImageStep::file, std::string(name)};
}

ImageProgram read_image_program(assets::Lexer& lexer) {
  std::size_t steps_left = most_image_steps;
  return read_steps(lexer, steps_left);
}

std::shared_ptr<const Image> run_image_program(
    const ImageProgram& program, base::FunctionRef<std::shared_ptr<const Image>(std::string_view name)> load) {
  if (program.step == ImageStep::unknown) return nullptr;
  if (program.step == ImageStep::file) return load(program.name);
  std::vector<std::shared_ptr<const Image>> inputs;
  for (const ImageProgram& input : program.inputs)
    if (!inputs.emplace_back(run_image_program(input, load))) return nullptr;
  return std::make_shared<const Image>(take_step(program.step, inputs, program.numbers));
}

}  // namespace d3map::mesh

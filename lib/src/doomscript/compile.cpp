#include "doomscript/compile.hpp"

#include "doomscript/mentions.hpp"
#include "doomscript/parser.hpp"

namespace d3map::doomscript {

struct Program::Layer {
  explicit Layer(Profile engine) : profile(engine), symbols(nullptr) { symbols.add_built_ins(profile); }
  explicit Layer(const std::shared_ptr<const Layer>& under)
      : profile(under->profile), below(under), symbols(&under->symbols), default_macros(under->default_macros) {}

  Profile profile;
  std::shared_ptr<const Layer> below;
  Symbols symbols;
  std::vector<std::string> default_macros;
  std::vector<std::string> startup_macros;
  bool is_complete = true;
};

Program Program::of_engine(Profile profile) { return Program(std::make_shared<Layer>(profile)); }

Program Program::without_game(Profile profile) {
  Declarations nothing;
  nothing.is_complete = false;
  return from_declarations(profile, nothing);
}

Program Program::from_declarations(Profile profile, const Declarations& declarations) {
  auto layer = std::make_shared<Layer>(of_engine(profile).layer_);
  layer->is_complete = declarations.is_complete;
  for (const Declaration& declaration : declarations.symbols)
    if (!import_declaration(declaration, layer->symbols)) layer->is_complete = false;
  layer->default_macros = declarations.default_macros;
  layer->startup_macros = declarations.startup_macros;
  return Program(std::move(layer));
}

Declarations Program::declarations() const {
  return {layer_->symbols.declarations(), layer_->default_macros, layer_->startup_macros, layer_->is_complete};
}

bool Program::is_complete() const { return layer_->is_complete; }

namespace {

std::optional<Declaration> declaration_if(const Symbol* symbol, DeclarationKind kind) {
  if (symbol == nullptr || symbol->kind != kind) return std::nullopt;
  return to_declaration(*symbol);
}

}  // namespace

std::optional<Declaration> Program::find_function(std::string_view name) const {
  return declaration_if(layer_->symbols.find_qualified(name), DeclarationKind::function);
}

std::optional<Declaration> Program::find_object(std::string_view name) const {
  return declaration_if(layer_->symbols.find_type_name(name), DeclarationKind::object);
}

std::optional<Declaration> Program::find_method(std::string_view object, std::string_view name) const {
  const Symbol* type = layer_->symbols.find_type_name(object);
  if (type == nullptr || type->kind != DeclarationKind::object) return std::nullopt;
  return declaration_if(layer_->symbols.find_member(type, name), DeclarationKind::function);
}

Compilation Program::compile(const std::string& path, const ScriptFiles& files) const {
  return compile(path, files, false);
}

Compilation Program::compile_addition(const std::string& path, const ScriptFiles& files) const {
  return compile(path, files, true);
}

Compilation Program::compile(const std::string& path, const ScriptFiles& files, bool is_addition) const {
  auto layer = std::make_shared<Layer>(layer_);
  const bool is_startup = layer_->below == nullptr;
  Context context(layer->profile, files, layer_->is_complete);
  Preprocessor preprocessor(context);
  try {
    if (preprocessor.open(path)) {
      if (is_addition) {
        preprocessor.define_all(layer_->startup_macros);
      } else if (!preprocessor.include_definitions()) {
        if (is_startup) context.miss_file(std::string(context.dialect.definitions_script), {});
        preprocessor.define_all(layer_->default_macros);
      }
      Parser(context, preprocessor, layer->symbols).parse_file();
    }
  } catch (const GiveUp&) {
    context.lose_text();
  }
  tidy_literals(context.report);
  if (preprocessor.default_macros()) layer->default_macros = *preprocessor.default_macros();
  layer->startup_macros = is_startup || is_addition ? preprocessor.macro_definitions() : layer_->startup_macros;
  layer->is_complete = context.knows_all_names();
  return {Program(std::move(layer)), std::move(context.report)};
}

}  // namespace d3map::doomscript

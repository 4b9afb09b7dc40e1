#include "format/quirk.hpp"

#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "format/escaped_quote.hpp"
#include "format/lexer.hpp"
#include "scene/literal.hpp"
#include "scene/storage.hpp"

namespace d3map::format {
namespace {

/// From the opening quote through the backslash of the `\"` that starts `tail`.
std::string_view string_before(std::string_view tail) {
  const char* begin = tail.data();
  while (begin[-1] != '"') --begin;
  return {begin, tail.data() + 1};
}

/// As in `*water`, `+0button` and `2wall`, which RBDOOM reads as two or three tokens.
bool has_quake_prefix(std::string_view material) {
  const std::size_t word =
      material.starts_with('*') ? 1 : material.find_first_not_of("0123456789", material.starts_with('+') ? 1 : 0);
  return word != std::string_view::npos && is_engine_word(material.substr(word));
}

}  // namespace

std::optional<EngineVerdict> engine_verdict(const Quirk& quirk) {
  using enum QuirkKind;
  const scene::Storage& storage = scene::Access::storage(quirk.node);
  const bool quake4 = facts::has_quake4_parser(storage.profile), bfg = facts::reads_valve_maps(storage.profile);
  const bool reads_no_flags = quake4 && storage.version.value_or(1) >= 3;
  const auto refused = [](bool applies, std::string message, std::string_view remedy) {
    return applies ? std::optional(EngineVerdict{Consequence::refused, std::move(message), remedy}) : std::nullopt;
  };
  const auto misread = [](bool applies, std::string message, std::string_view remedy) {
    return applies ? std::optional(EngineVerdict{Consequence::misread, std::move(message), remedy}) : std::nullopt;
  };
  const std::string text = base::in_quotes(quirk.text);

  switch (quirk.kind) {
    case utf16:
      return refused(true, "the file is UTF-16, which the engine cannot read",
                     "Save it as UTF-8 without a byte order mark. Windows PowerShell's > writes UTF-16.");
    case byte_order_mark: {
      constexpr std::string_view remedy = "Save it as UTF-8 without a byte order mark.";
      if (quake4) return refused(true, "the file starts with a byte order mark, which Quake 4 refuses", remedy);
      return misread(true, "the file starts with a byte order mark: the engine skips it, but DarkRadiant cannot",
                     remedy);
    }
    case odd_blank:
      return refused(quake4, "Quake 4 refuses this invisible character (a no-break space or the like)",
                     "Replace it with a plain space.");
    case lone_carriage_return:
      return refused(true, "this line ends in a lone carriage return, so the engine reads the next line as part of it",
                     "Save the file with LF or CR LF line ends.");
    case semicolon_comment:
      return refused(true, "the engine does not know comments that start with ;", "Start the comment with //.");
    case byte_after_comment:
      return refused(!facts::keeps_byte_after_comment(storage.profile),
                     fmt::format("the engine loses the {} that directly follows this comment", text),
                     "Put a space after the */.");
    case trailing_nul:
      return misread(true, "the file ends in zero bytes, as a crash during saving leaves them",
                     "Check that no entities are missing at the end, then delete the zero bytes.");
    case version_spelling:
      return refused(true, fmt::format("the engine does not take {} for \"Version\"", text), "Write Version.");
    case version_on_next_line:
      return refused(true, "the engine looks for the version number on the line of \"Version\"", "Join the two lines.");
    case escaped_quote: {
      constexpr std::string_view remedy = "Use an apostrophe: a key or value cannot hold a quote.";
      if (!survives_escaped_quote(quirk.text, !quake4))
        return refused(true, "the engine knows no \\\": it ends the string there, and stops at what follows", remedy);
      return misread(true,
                     fmt::format("the engine knows no \\\": the string is cut to {}, and the rest is read as more keys",
                                 base::in_quotes(string_before(quirk.text))),
                     remedy);
    }
    case value_on_next_line:
      return misread(true, "this value is not on the line of its key, so the engine takes it for another key",
                     "Join the two lines.");
    case value_missing:
      return misread(true, "this key has no value: the engine leaves it empty, and DarkRadiant misreads what follows",
                     "Give it a value, or delete it.");
    case brace_as_key:
      return refused(true, fmt::format("the engine takes the key {} for a brace", text), "Rename the key.");
    case origin_after_primitive:
      return misread(true, "\"origin\" follows a primitive: the engine displaces earlier patches and shifts textures",
                     "Move the key above the entity's first primitive.");
    case number_refused:
      return refused(true, fmt::format("the engine cannot read the number {}", text),
                     "Write it without a plus sign, leading zeros, a capital E or letters at its end.");
    case number_in_other_base:
      return misread(true,
                     fmt::format("the engine reads the number {} as {}, not as a decimal", text,
                                 base::format_number(scene::read_literal(quirk.text.data()).value)),
                     "Write it as a decimal without leading zeros.");
    case number_wraps:
      return misread(true, fmt::format("the integer {} overflows the engine's 32 bits", text),
                     "Write it with a decimal point or an exponent.");
    case material_on_next_line:
      return refused(true, "the engine needs the material on the line of the ) before it",
                     "Write the face on one line.");
    case material_needs_quotes:
      if (const std::optional<Brush> brush = quirk.node.as<Brush>();
          bfg && brush && scene::record(*brush).syntax == scene::Syntax::brush_valve && has_quake_prefix(quirk.text))
        return misread(true,
                       fmt::format("RBDOOM loads the unquoted material {} under another name, without its start", text),
                       "Put the name in quotes.");
      return refused(true, fmt::format("the engine does not read the unquoted material {} as one name", text),
                     "Put the name in quotes.");
    case material_prefix_doubled:
      return misread(true,
                     fmt::format("the engine puts textures/ in front of materials here, and {} has it already", text),
                     "For brushDef3 and patches, start the file with Version 2. For bare faces, drop the prefix.");
    case face_flags:
      return refused(reads_no_flags, "Quake 4 refuses flags after a face's material in a Version 3 map",
                     "Delete the three numbers on every face, or name the right game with --profile.");
    case face_flags_missing:
      return misread(storage.version == 2,
                     "this face lacks its three flags: the engine does without, but DarkRadiant cannot open the map",
                     "Write 0 0 0 after the material of every face.");
    case face_flags_misread:
      return refused(!reads_no_flags, "the engine skips three tokens on a face's line, and these flags do not fit that",
                     "Write 0 0 0 on the line of the face.");
    case token_after_face:
      return refused(!reads_no_flags, fmt::format("the engine takes this {} for a flag of the face before it", text),
                     "Write one face per line.");
    case key_ends_brush:
      return refused(true, "the engine refuses a key after a brush's last face", "Move it above a face, or delete it.");
    case classic_faces:
      if (bfg)
        return refused(true, "RBDOOM cannot read classic Quake faces", "Convert the map with d3convert --to valve.");
      return misread(true, "the engine discards the texture alignment of classic Quake faces",
                     "Convert the map with d3convert --to doom3.");
    case classic_negative_fraction:
      return refused(!bfg, fmt::format("the engine refuses the negative fraction {} as a shift or an angle", text),
                     "Convert the map with d3convert --to doom3.");
    case valve_faces:
      return refused(!bfg, "only RBDOOM reads Valve 220 faces", "Convert the map with d3convert --to doom3.");
    case mesh:
      return refused(!bfg, "only RBDOOM reads meshDef primitives", "Export the mesh as a model, or use --profile bfg.");
  }
  return std::nullopt;
}

}  // namespace d3map::format

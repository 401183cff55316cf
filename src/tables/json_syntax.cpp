#include "tables/json_syntax.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/limits.h"

namespace spar::tables {
namespace {

using Json = nlohmann::json;

struct Validator final : Json::json_sax_t {
  int depth = 0;
  size_t position = 0;
  std::string reason;

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return ++depth <= limits::kNesting; }
  bool end_object() override { return --depth >= 0; }
  bool start_array(size_t size) override { return start_object(size); }
  bool end_array() override { return end_object(); }

  bool parse_error(size_t at, const std::string& /*token*/, const Json::exception& error) override {
    position = at;
    reason = error.what();
    // The library's own preamble and echo would repeat the snippet.
    if (const size_t dash = reason.find(" - "); dash != std::string::npos) reason.erase(0, dash + 3);
    reason = reason.substr(0, reason.find("; last read"));
    return false;
  }
};

}  // namespace

bool check_json_syntax(const Sources& sources, int file, Diagnostics& diagnostics) {
  const std::string& text = sources.text(file);
  Validator validator;
  if (Json::sax_parse(text, &validator)) return true;
  if (validator.reason.empty()) {
    diagnostics.error("limit", {file, 0, 0},
                      fmt::format("this JSON is past the nesting limit of {}", limits::kNesting));
    return false;
  }
  const auto at = static_cast<uint32_t>(std::min(text.size(), std::max<size_t>(validator.position, 1) - 1));
  const size_t previous = at == 0 ? std::string::npos : text.find_last_not_of(" \t\r\n", at - 1);
  if (previous != std::string::npos && text[previous] == ',' && (text[at] == '}' || text[at] == ']')) {
    const auto comma = static_cast<uint32_t>(previous);
    diagnostics.error("bad-file", {file, comma, comma + 1}, "this is not valid JSON", "no comma follows the last item");
  } else {
    std::string help = validator.reason;
    if (text[at] == '/') help = "JSON has no comments; a key that starts with `#` is left out";
    if (text[at] == '\'') help = "JSON's quotes are double";
    if (help.ends_with("expected '}'") || help.ends_with("expected ']'")) help += ", or a comma before this";
    diagnostics.error("bad-file", {file, at, at}, "this is not valid JSON", help);
  }
  return false;
}

}  // namespace spar::tables

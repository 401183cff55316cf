#include "ship/lua_export.h"

#include <fmt/format.h>

#include "base/fingerprint.h"
#include "emit/lua.h"
#include "ship/lua_schema.h"

namespace spar::ship {
namespace {

constexpr auto kLuaRuntime = std::to_array<emit::LuaFile>({
#include "lua_runtime.inc"
});

}  // namespace

// All that comes from the game, but for its code, is in strings. So it can be no Lua, and meets no limit on constants.
std::vector<FileText> lua_files(const Bundle& bundle, Diagnostics& /*diagnostics*/) {
  std::string programs = "return {\n";
  const auto add = [&](const std::string& key, const runtime::Image& image, const std::vector<int>& usual_policies) {
    programs += fmt::format("[{}] = {{\nschema = {},\ncode = {},\n}},\n", key,
                            emit::lua_string(lua_schema(bundle, image, usual_policies)),
                            emit::to_lua(image.program, image.schema));
  };
  for (int number = 1; const Scenario& scenario : bundle.scenarios)
    add(std::to_string(number++), scenario.engine->image(), scenario.usual_policies);
  if (bundle.preparation) add("'preparation'", bundle.preparation->image(), {});
  programs += "}\n";

  const std::string data = fmt::format("return '{}'\n", fmt::join(std::span(bundle.data).first(bundle.room), " "));
  const std::string fingerprint = spar::fingerprint(programs + data + lua_bundle(bundle, "", ""));
  const std::string shared = fmt::format("local need = ...\nreturn (need('json').decode({}))\n",
                                         emit::lua_string(lua_bundle(bundle, programs, fingerprint)));
  const std::string about = fmt::format("return {}\n", emit::lua_string(about_json(bundle)));

  std::vector files(kLuaRuntime.begin(), kLuaRuntime.end());
  files.insert(files.end(), {{"about", about}, {"bundle", shared}, {"data", data}, {"programs", programs}});
  return {{bundle.name + ".lua", fmt::format("-- {}\n{}return need('game')\n", kExportMark, emit::lua_library(files))}};
}

}  // namespace spar::ship

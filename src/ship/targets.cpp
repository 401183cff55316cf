#include "ship/targets.h"

#include <array>

#include "ship/c_export.h"
#include "ship/csharp_export.h"
#include "ship/js_export.h"
#include "ship/lua_export.h"
#include "ship/web_export.h"

namespace spar::ship {
namespace {

std::vector<FileText> c_files(const Bundle& bundle, Diagnostics& /*diagnostics*/) {
  CExport made = c_export(bundle);
  return {{bundle.name + ".c", std::move(made.source)}, {bundle.name + ".h", std::move(made.header)}};
}

constexpr auto kTargets = std::to_array<Target>({
    {"c", c_files},
    {"lua", lua_files, false},
    {"js", js_files},
    {"csharp", csharp_files},
    {"web", web_files},
});

}  // namespace

std::span<const Target> targets() { return kTargets; }

bool is_exported(std::string_view content) {
  constexpr size_t kStart = 400;
  constexpr std::string_view kSign = kExportMark.substr(0, kExportMark.find('.'));
  return content.empty() || content.substr(0, kStart).find(kSign) != std::string_view::npos;
}

}  // namespace spar::ship

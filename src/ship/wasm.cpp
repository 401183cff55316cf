#include "ship/wasm.h"

#include <fmt/core.h>

#include <cstdlib>

#include "base/files.h"
#include "base/fingerprint.h"
#include "native/process.h"
#include "ship/c_export.h"
#include "ship/pack.h"
#include "ship/targets.h"

namespace spar::ship {
namespace {

constexpr std::string_view kWasmGlue =
#include "js_wasm.c.inc"
    ;
constexpr std::string_view kWasmStringHeader =
#include "js_string.h.inc"
    ;
constexpr std::string_view kWasmStringSource =
#include "js_string.c.inc"
    ;

// The runs that are in WebAssembly's memory at once.
constexpr int kWasmSlots = 4;
constexpr std::string_view kHowToGetClang =
    "install clang and lld of one version, as with `apt-get install clang lld`, or name a clang in SPAR_CLANG";

int64_t wasm_frame_bytes(const ir::Function& function) {
  constexpr int64_t kPadding = 64;
  int64_t reported = 0;
  ir::visit(function.body, [&](const ir::Statement& statement) {
    if (statement.kind == ir::Do::Report) reported += std::ssize(statement.args);
  });
  return kPadding + (4 * function.array_words()) + (8 * (std::ssize(function.registers) + reported));
}

// Each slot may be in the middle of its rules, since a listener may play another run.
int64_t wasm_stack_bytes(const Bundle& bundle) {
  constexpr int64_t kPage = 1 << 16;
  constexpr int64_t kForRuntime = 2 * kPage;
  int64_t deepest = 0;
  for (const game::Engine* engine : programs_of(bundle)) {
    const ir::Program& program = engine->image().program;
    const auto frame = [&](int function) { return wasm_frame_bytes(program.functions[function]); };
    deepest = std::max(deepest, ir::deepest_stack(program, frame));
  }
  return kWasmSlots * (kForRuntime + ((deepest + kPage) / kPage * kPage));
}

// A section with no meaning to WebAssembly may come first.
std::string with_spar_section(std::string wasm, const std::string& text) {
  constexpr size_t kPreamble = 8;
  const std::string content = "\x04spar" + text;
  std::string section(1, '\0');
  size_t size = content.size();
  for (; size >= 0x80; size >>= 7) section += static_cast<char>(0x80 | (size & 0x7F));
  section += static_cast<char>(size);
  return wasm.insert(kPreamble, section + content);
}

class WasmBuilder {
 public:
  WasmBuilder(std::filesystem::path folder, Diagnostics& diagnostics)
      : folder_(std::move(folder)), diagnostics_(diagnostics) {}

  // Empty after an error.
  std::string build(const Bundle& bundle, const CExport& c) {
    std::vector<FileText> files{{"string.c", std::string(kWasmStringSource)},
                                {"include/string.h", std::string(kWasmStringHeader)},
                                {"interface.h", c.header},
                                {"rules.c", c.source},
                                {"wasm.c", with_prefix(kWasmGlue, c.prefix)}};
    if (bundle.name != "interface") files.push_back({bundle.name + ".h", c.header});
    if (!write(std::move(files)) || !choose_clang()) return "";
    // -Oz with a little inlining is as quick as -Os. SPAR_PORTABLE spares a library of 128-bit numbers.
    const bool is_compiled = compile("wasm", {"-Oz", "-mllvm", "-inline-threshold=40", "-DSPAR_PORTABLE",
                                              fmt::format("-DSPARH_WASM_SLOTS={}", kWasmSlots)});
    if (is_compiled && link({folder_ / "wasm.o", fmt::format("-Wl,-z,stack-size={}", wasm_stack_bytes(bundle))})) {
      std::string wasm = read_file(folder_ / "out.wasm");
      if (wasm.starts_with(std::string_view("\0asm\1\0\0\0", 8))) return wasm;
    }
    diagnostics_.error("no-compiler", {}, failure(), std::string(kHowToGetClang));
    return "";
  }

 private:
  bool write(std::vector<FileText> files) {
    std::error_code error;
    if (!folder_.empty()) std::filesystem::create_directory(folder_ / "include", error);
    for (FileText& file : files) file.path = folder_ / file.path;
    if (!folder_.empty() && !error && !replace_files(files)) return true;
    diagnostics_.error("unwritable", {}, "there is nowhere to write the C code", "name a folder in TMPDIR");
    return false;
  }

  // A system may have several, and the linker of only one. Each is tried on string.c, whose object then stays.
  bool choose_clang() {
    constexpr int kOldest = 14;
    constexpr int kNewest = 40;
    const char* const chosen = std::getenv("SPAR_CLANG");
    const bool is_chosen = chosen != nullptr && *chosen != '\0';
    Names names{is_chosen ? chosen : "clang"};
    for (int version = kNewest; !is_chosen && version >= kOldest; --version)
      names.push_back(fmt::format("clang-{}", version));
    std::string problem;
    for (const std::string& name : names) {
      clang_ = native::find_program(name).value_or("");
      if (clang_.empty()) continue;
      const bool compiles = compile("string", {"-Os", "-mbulk-memory"});
      if (compiles && link({})) return true;
      if (problem.empty()) problem = failure(compiles ? "link WebAssembly, which takes wasm-ld" : "build WebAssembly");
    }
    if (problem.empty() && is_chosen) problem = fmt::format("SPAR_CLANG names `{}`, which is no program", chosen);
    if (problem.empty()) problem = "WebAssembly needs clang, and there is none on the PATH";
    diagnostics_.error("no-compiler", {}, problem, std::string(kHowToGetClang));
    return false;
  }

  bool run(Names arguments) const {
    arguments.insert(arguments.begin(), {clang_, "--target=wasm32"});
    return native::run_program(arguments, folder_, folder_ / "log", [] { return false; });
  }

  // The features are named, since each clang has its own defaults.
  bool compile(const std::string& name, Names flags) const {
    flags.insert(flags.end(), {"-std=c99", "-w", "-mcpu=mvp", "-msign-ext", "-nostdlibinc", "-I", folder_ / "include",
                               "-c", folder_ / (name + ".c"), "-o", folder_ / (name + ".o")});
    return run(std::move(flags));
  }

  // With the stack first, running out of it is a trap and spoils no data.
  bool link(Names flags) const {
    flags.insert(flags.end(), {"-nostdlib", "-Wl,--no-entry,--strip-all,--compress-relocations,--stack-first",
                               folder_ / "string.o", "-o", folder_ / "out.wasm"});
    return run(std::move(flags));
  }

  std::string failure(std::string_view task = "build WebAssembly") const {
    constexpr size_t kMostQuoted = 400;
    const std::string log = excerpt_of(read_file(folder_ / "log"), kMostQuoted);
    return fmt::format("{} could not {}{}{}", clang_, task, log.empty() ? "" : ": ", log);
  }

  std::filesystem::path folder_;
  Diagnostics& diagnostics_;
  std::string clang_;
};

}  // namespace

std::optional<Wasm> build_wasm(const Bundle& bundle, Diagnostics& diagnostics) {
  std::error_code error;
  const std::filesystem::path temporary = std::filesystem::temp_directory_path(error);
  const ScratchFolder workspace(error ? "/tmp" : temporary);
  const CExport c = c_export(bundle);
  std::string bytes = WasmBuilder(workspace.path(), diagnostics).build(bundle, c);
  if (bytes.empty()) return std::nullopt;
  const std::string stamp = fingerprint(c.source + std::string(kWasmGlue));
  return Wasm{with_spar_section(std::move(bytes), fmt::format("{} {}", kExportMark, stamp)), stamp};
}

}  // namespace spar::ship

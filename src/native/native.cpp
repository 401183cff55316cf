#include "native/native.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include <fstream>

#include "base/files.h"
#include "base/fingerprint.h"
#include "emit/c.h"
#include "native/cache.h"
#include "native/claim.h"
#include "native/process.h"
#include "native/trim.h"

namespace spar::native {
namespace {

namespace fs = std::filesystem;

// Code that runs ahead of its guard may wrap, and its result is then thrown away. Vectorising slows the generator down.
// With built-ins, a short loop that moves words would become a call of the C library.
Names compiler_flags() {
  Names flags{"-std=c99", "-O2",   "-fwrapv", "-fno-tree-vectorize", "-fno-builtin", "-DSPAR_NO_BUILTINS", "-fPIC",
              "-shared",  "-pipe", "-w"};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) flags.insert(flags.end(), {"-mavx2", "-mbmi2"});
#endif
  return flags;
}

class Library final : public runtime::Backend {
 public:
  using EntryPoint = void (*)(int, SparMachine*);

  explicit Library(const fs::path& path)
      : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)),
        call_(handle_ != nullptr ? reinterpret_cast<EntryPoint>(dlsym(handle_, emit::kEntryPoint)) : nullptr) {}
  ~Library() override {
    if (handle_ != nullptr) dlclose(handle_);
  }
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  bool loaded() const { return call_ != nullptr; }
  std::string_view name() const override { return "native"; }
  void call(int entry, SparMachine& machine, int64_t* /*registers*/) const override { call_(entry, &machine); }

 private:
  void* handle_;
  EntryPoint call_;
};

std::unique_ptr<runtime::Backend> load(const fs::path& path) {
  auto library = std::make_unique<Library>(path);
  return library->loaded() ? std::move(library) : nullptr;
}

// Machines of two kinds may share a home folder.
std::string machine_kind() {
  utsname system{};
  uname(&system);
  return fmt::format("{} {}", &system.sysname[0], &system.machine[0]);
}

}  // namespace

Source::Source(const ir::Program& program, Callback<bool()> cancelled)
    : code_(emit::to_c(program, cancelled)),
      key_(fingerprint(code_ + machine_kind() + join(compiler_flags(), " "))),
      compiler_(find_compiler().value_or("")) {}

std::unique_ptr<runtime::Backend> Source::cached() const {
  const std::optional<fs::path> cache = cache_folder();
  if (!cache) return nullptr;
  const fs::path library = *cache / library_name(key_);
  if (!is_sealed(library)) return nullptr;
  utimensat(AT_FDCWD, library.c_str(), nullptr, 0);  // Marks it as used. Many disks keep no times of access.
  return load(library);
}

Attempt Source::compile(Callback<bool()> cancelled) const {
  if (!has_compiler()) return {nullptr, "there is no C compiler: install gcc or clang, or name one in SPAR_CC"};
  const std::optional<fs::path> cache = cache_folder();
  std::optional<Attempt> attempt;
  if (cache) {
    attempt = compile_in(*cache, true, cancelled);
    trim_cache(*cache);
    if (attempt && (attempt->backend || cancelled())) return std::move(*attempt);
  }
  // The cache's disk may be full, or forbid running code. A compiler's failure does not tell.
  std::error_code error;
  if (const fs::path temporary = fs::temp_directory_path(error); !error) {
    remove_abandoned_builds(temporary);
    if (std::optional<Attempt> again = compile_in(temporary, false, cancelled)) return std::move(*again);
  }
  return attempt ? std::move(*attempt) : Attempt{nullptr, "there is nowhere to write the C code"};
}

std::optional<Attempt> Source::compile_in(const fs::path& parent, bool keeps, Callback<bool()> cancelled) const {
  const ScratchFolder scratch(parent, build_prefix(key_));
  const fs::path& folder = scratch.path();
  const Claim claim(folder);
  if (folder.empty() || !(std::ofstream(folder / "game.c") << code_ << std::flush)) return std::nullopt;

  const fs::path library = folder / library_name(key_);
  Names command = compiler_flags();
  command.insert(command.begin(), {compiler_, "-o", library, folder / "game.c"});
  if (!run_program(command, folder, folder / "log", cancelled)) {
    constexpr size_t kMostQuoted = 400;
    const std::string log = excerpt_of(read_file(folder / "log"), kMostQuoted);
    return Attempt{nullptr, fmt::format("{} failed{}{}", compiler_, log.empty() ? "" : ": ", log)};
  }
  const bool sealed = seal(library);
  Attempt attempt{load(library), fmt::format("what {} made cannot be loaded", compiler_)};
  // A rename is atomic, so no other process sees half a file. If it fails, only the caching is lost.
  std::error_code ignored;
  if (attempt.backend && sealed && keeps) fs::rename(library, parent / library.filename(), ignored);
  return attempt;
}

}  // namespace spar::native

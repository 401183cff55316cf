#include "native/native.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/utsname.h>

#include <fstream>

#include "emit/c.h"
#include "native/cache.h"
#include "native/process.h"

namespace spar::native {
namespace {

namespace fs = std::filesystem;

// Code that runs ahead of its guard may wrap, and its result is then thrown away. Vectorising slows the generator down.
Names compiler_flags() {
  Names flags{"-std=c99", "-O2", "-fwrapv", "-fno-tree-vectorize", "-fPIC", "-shared", "-pipe", "-w"};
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

Source::Source(const ir::Program& program)
    : code_(emit::to_c(program)),
      file_name_(fingerprint(code_ + machine_kind() + join(compiler_flags(), " ")) + ".so"),
      compiler_(find_compiler().value_or("")) {}

std::unique_ptr<runtime::Backend> Source::cached() const {
  const std::optional<fs::path> folder = cache_folder();
  return folder && is_sealed(*folder / file_name_) ? load(*folder / file_name_) : nullptr;
}

Attempt Source::compile(Callback<bool()> cancelled) const {
  if (!has_compiler()) return {nullptr, "there is no C compiler: install gcc or clang, or name one in SPAR_CC"};
  const std::optional<fs::path> cache = cache_folder();
  std::error_code error;
  std::optional<Workspace> workspace;
  if (cache) workspace.emplace(*cache);
  if (!workspace || workspace->path().empty()) workspace.emplace(fs::temp_directory_path(error));
  const fs::path& folder = workspace->path();
  if (folder.empty() || !(std::ofstream(folder / "game.c") << code_ << std::flush))
    return {nullptr, "there is nowhere to write the C code"};

  const fs::path library = folder / file_name_;
  Names command = compiler_flags();
  command.insert(command.begin(), {compiler_, "-o", library, folder / "game.c"});
  if (!run_program(command, folder, folder / "log", cancelled)) {
    constexpr size_t kMostQuoted = 400;
    return {nullptr, fmt::format("{} failed: {}", compiler_, read_file(folder / "log").substr(0, kMostQuoted))};
  }
  const bool sealed = seal(library);
  Attempt attempt{load(library), fmt::format("what {} made cannot be loaded", compiler_)};
  // A rename is atomic, so no other process sees half a file. If it fails, only the caching is lost.
  if (attempt.backend && sealed && cache) fs::rename(library, *cache / file_name_, error);
  return attempt;
}

}  // namespace spar::native

#include "report/progress.h"

#include <filesystem>
#include <sstream>

#include "base/files.h"
#include "base/fingerprint.h"
#include "native/cache.h"
#include "native/trim.h"
#include "report/stored.h"

namespace spar::report {
namespace {

// Empty if there is no cache.
std::string cached_progress(const lab::Sweep& sweep) {
  const std::optional<std::filesystem::path> cache = native::cache_folder();
  const lab::Shard shard = sweep.shard.value_or(lab::Shard());
  Names terms;
  for (const auto& [name, value] : sweep.terms) terms.push_back(value);
  return cache ? *cache / native::progress_name(fingerprint(join(terms, "\n")), shard.index, shard.count) : "";
}

}  // namespace

SweepProgress::SweepProgress(const std::string& path, lab::Sweep& sweep)
    : sweep_(sweep), path_(path.empty() ? cached_progress(sweep) : path), is_asked_for_(!path.empty()) {
  if (!is_asked_for_ && !path_.empty()) {
    claim_.emplace(path_);
    native::trim_cache(std::filesystem::path(path_).parent_path());
  }
  std::error_code error;
  if (is_asked_for_ && std::filesystem::exists(path_, error) && !std::filesystem::is_regular_file(path_, error))
    lab::refuse(path_ + " is not an ordinary file");
  const std::string text = read_file(path_);
  const std::string misfit = text.empty() ? "" : take_points(text);
  if (is_asked_for_ && !misfit.empty()) lab::refuse(path_ + " " + misfit, "name another file, or remove that one");
  const bool is_fresh = text.empty() || !misfit.empty();
  file_.open(path_, std::ios::binary | (misfit.empty() ? std::ios::app : std::ios::trunc));
  if (is_fresh)
    file_ << on_one_line(
        {{"format", kProgressFormat}, {"version", kProgressVersion}, {"terms", terms_json(sweep.terms)}});
  if (is_fresh || !text.ends_with('\n')) file_ << '\n' << std::flush;
  if (is_asked_for_ && !is_sound()) lab::refuse(path_ + " cannot be written");
}

std::string SweepProgress::take_points(const std::string& text) {
  constexpr auto kForeign = "holds something that is not a sweep's progress";
  std::istringstream lines(text);
  std::string line;
  std::getline(lines, line);
  try {
    const Json head = parse_stored(line);
    if (head.at("format") != kProgressFormat) return kForeign;
    if (!head.at("version").is_number_unsigned()) return kForeign;
    if (head.at("version") > kProgressVersion) return "is from a newer Spar";
    const std::string why = lab::disagreement(read_terms(head.at("terms")), sweep_.terms);
    if (!why.empty()) return "is of another sweep: " + why;
  } catch (const Json::exception&) {
    return kForeign;
  }
  while (std::getline(lines, line)) {
    try {
      auto point = read_point(parse_stored(line), sweep_);
      if (sweep_.is_due(point.first)) sweep_.points.insert(std::move(point));
    } catch (const std::exception&) {
      continue;  // A kill may cut a line short. Its point is played again.
    }
  }
  return "";
}

// A failed point is tried again, since the cause may have passed.
void SweepProgress::keep(size_t point) {
  if (sweep_.points.at(point).error.empty()) file_ << on_one_line(point_json(sweep_, point)) + "\n" << std::flush;
}

void SweepProgress::finish() {
  std::error_code ignored;
  if (!is_asked_for_) std::filesystem::remove(path_, ignored);
}

}  // namespace spar::report

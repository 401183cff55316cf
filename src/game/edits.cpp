#include "game/edits.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.h"
#include "tables/encoding.h"

namespace spar::game {
namespace {

bool is_plain_number(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  return Fraction::parse(digits).has_value();
}

std::string in_manner_of(std::string_view old, int64_t stored, int64_t scale) {
  const bool is_literal = Fraction::parse(old).has_value();
  const bool is_percent = is_literal && old.ends_with('%') && scale > 1;
  std::string text = number_text(stored * (is_percent ? 100 : 1), scale);
  const auto places = [](std::string_view number) {
    const size_t point = number.find('.');
    return point == std::string::npos ? 0 : std::min(number.find_first_of("eE%"), number.size()) - point - 1;
  };
  if (is_literal && scale > 1 && places(text) < places(old))
    text += (places(text) == 0 ? "." : "") + std::string(places(old) - places(text), '0');
  return text + (is_percent ? "%" : "");
}

// A JSON number has a point whatever its file's strings have.
std::string in_notation_of(const Sources& sources, Span span, int64_t stored, int64_t scale) {
  const Storage& storage = sources.storage(span.file);
  const bool is_quoted = span.begin > 0 && sources.text(span.file)[span.begin - 1] == '"';
  std::string old(sources.text(span));
  if (!storage.has_decimal_comma || (storage.delimiter == 0 && !is_quoted)) return in_manner_of(old, stored, scale);
  std::erase(old, '.');
  std::ranges::replace(old, ',', '.');
  std::string text = in_manner_of(old, stored, scale);
  std::ranges::replace(text, '.', ',');
  return storage.delimiter == ',' && !is_quoted && text.find(',') != std::string::npos ? '"' + text + '"' : text;
}

// As the first member of a JSON object.
Edit new_member(const Sources& sources, Span brace, const std::string& key, const std::string& value) {
  const std::string& text = sources.text(brace.file);
  const size_t first = text.find_first_not_of(" \t\r\n", brace.end);
  const std::string space = text.substr(brace.end, first - brace.end);
  const std::string member = fmt::format("\"{}\": {}", key, value);
  const auto at = static_cast<uint32_t>(first);
  return {{brace.file, at, at}, text[first] == '}' ? member : member + "," + (space.empty() ? " " : space)};
}

std::vector<std::string_view> lines_in(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string diff_line(char mark, std::string_view line) {
  return mark + std::string(line) + (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

// An edit only changes a line or adds one, so each differing line is a hunk.
std::string hunks_of(const Revision& revision) {
  const std::vector<std::string_view> before = lines_in(revision.before);
  const std::vector<std::string_view> after = lines_in(revision.after);
  std::string text;
  for (size_t old = 0, now = 0; old < before.size() || now < after.size();) {
    if (old < before.size() && now < after.size() && before[old] == after[now]) {
      ++old;
      ++now;
      continue;
    }
    const bool is_added =
        old == before.size() || (after.size() - now > before.size() - old &&
                                 std::ranges::count(after.begin() + now, after.end(), before[old]) ==
                                     std::ranges::count(before.begin() + old, before.end(), before[old]));
    const bool is_dropped = now == after.size();
    text += fmt::format("@@ -{} +{} @@\n", is_added ? fmt::format("{},0", old) : std::to_string(old + 1),
                        is_dropped ? fmt::format("{},0", now) : std::to_string(now + 1));
    if (!is_added) text += diff_line('-', before[old++]);
    if (!is_dropped) text += diff_line('+', after[now++]);
  }
  return text;
}

}  // namespace

std::optional<Edit> edit_for(const Game& game, const Place& place, int64_t stored) {
  const Span span = place.value->span;
  if (std::ranges::count(game.files, span.file) == 0 || game.sources.storage(span.file).is_sheet()) return std::nullopt;
  const std::string_view old = game.sources.text(span);
  if (tables::is_rules_file(game.sources.name(span.file)) && !is_plain_number(old)) return std::nullopt;
  if (!place.value->is_left_out) return Edit{span, in_notation_of(game.sources, span, stored, place.scale())};
  if (old != "{") return std::nullopt;
  return new_member(game.sources, span, place.path.substr(place.path.rfind('.') + 1),
                    number_text(stored, place.scale()));
}

std::vector<Revision> revise(const Sources& sources, std::vector<Edit> edits) {
  // From the end, so that no edit moves another.
  const auto key = [](const Edit& edit) { return std::tuple(edit.span.file, -int64_t{edit.span.begin}, edit.text); };
  std::ranges::sort(edits, {}, key);
  const auto repeats = std::ranges::unique(edits, {}, key);
  edits.erase(repeats.begin(), repeats.end());
  std::vector<Revision> revisions;
  for (const auto& [span, text] : edits) {
    if (revisions.empty() || revisions.back().file != sources.name(span.file))
      revisions.push_back(
          {sources.name(span.file), sources.text(span.file), sources.text(span.file), sources.storage(span.file)});
    revisions.back().after.replace(span.begin, span.end - span.begin, text);
  }
  return revisions;
}

std::string diff_of(const std::vector<Revision>& revisions) {
  std::string text;
  for (const Revision& revision : revisions) {
    const bool has_space = revision.file.find(' ') != std::string::npos;  // `patch` then needs a tab to end the name.
    text += fmt::format("--- {0}{1}\n+++ {0}{1}\n{2}", revision.file, has_space ? "\t" : "", hunks_of(revision));
  }
  return text;
}

std::optional<std::string> write_revisions(const std::vector<Revision>& revisions) {
  std::vector<FileText> files;
  for (const auto& [file, before, after, storage] : revisions) {
    if (read_file(file) != tables::encode(before, storage)) return file + " has changed since it was read";
    if (access(file.c_str(), W_OK) != 0) return file + " is read-only";
    std::optional<std::string> bytes = tables::encode(after, storage);
    if (!bytes) return fmt::format("{} is in {}, which cannot hold the change", file, storage.encoding);
    files.push_back({file, std::move(*bytes)});
  }
  const std::error_code error = replace_files(files, true);
  return error ? std::optional(error.message()) : std::nullopt;
}

}  // namespace spar::game

// Reads delimited text, as RFC 4180 describes it, with any line ending.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/unicode.h"
#include "base/words.h"
#include "tables/cell.h"

namespace spar::tables {
namespace {

using Line = std::vector<Excerpt>;

auto filled(const Line& line) {
  return std::ranges::count_if(line, [](const Excerpt& cell) { return !cell.text.empty(); });
}

class Splitter {
 public:
  Splitter(const Sources& sources, int file, char delimiter, Diagnostics& diagnostics)
      : text_(sources.text(file)), file_(file), delimiter_(delimiter), diagnostics_(diagnostics) {}

  bool failed() const { return failed_; }

  // The next line that is not blank, or nothing at the end.
  Line next() {
    while (at_ < text_.size() && !failed_) {
      Line line;
      do {
        line.push_back(field().trimmed());
      } while (take_delimiter());
      if (filled(line) > 0) return line;
    }
    return {};
  }

 private:
  // Or else the end of the line.
  bool take_delimiter() { return text_[at_++] == delimiter_; }

  bool at_boundary() const {
    return at_ >= text_.size() || text_[at_] == delimiter_ || text_[at_] == '\n' || text_[at_] == '\r';
  }

  void skip_spaces() {
    while (text_[at_] == ' ') ++at_;
  }

  Excerpt field() {
    skip_spaces();
    if (text_[at_] == '"') return quoted_field();
    const uint32_t begin = at_;
    while (!at_boundary()) ++at_;
    return {text_.substr(begin, at_ - begin), {file_, begin, at_}, {}};
  }

  Excerpt quoted_field() {
    const uint32_t quote = at_++;
    Excerpt result;
    for (; at_ < text_.size() && (text_[at_] != '"' || text_[at_ + 1] == '"'); ++at_) {
      result.offsets.push_back(at_);
      result.text += text_[at_];
      if (text_[at_] == '"') ++at_;
    }
    result.offsets.push_back(at_);
    result.span = {file_, quote + 1, at_};
    if (at_ < text_.size()) {
      ++at_;
      skip_spaces();
      if (at_boundary()) return result;
    }
    diagnostics_.error("bad-file", {file_, quote, quote + 1}, "this quote is not closed at the end of its cell",
                       "a quote inside a quoted cell is written twice: \"\"");
    failed_ = true;
    at_ = static_cast<uint32_t>(text_.size());
    return result;
  }

  const std::string& text_;
  int file_;
  char delimiter_;
  Diagnostics& diagnostics_;
  uint32_t at_ = 0;
  bool failed_ = false;
};

bool check_header(const Line& header, char delimiter, Diagnostics& diagnostics) {
  const size_t errors = diagnostics.size();
  if (header.size() == 1 && header[0].text.find_first_of(",;\t") != std::string::npos) {
    diagnostics.error("bad-file", header[0].span, "the whole header is one cell",
                      delimiter == ',' ? "separate the cells of a .csv file with commas; with tabs, call it .tsv"
                                       : "separate the cells of a .tsv file with tabs");
  }
  std::map<std::string, Span> seen;
  for (const Excerpt& name : header) {
    if (name.text.empty() || name.text.starts_with('#')) continue;
    if (const auto [first, fresh] = seen.emplace(name.text, name.span); !fresh) {
      diagnostics.error("duplicate", name.span, fmt::format("there are two columns called `{}`", name.text))
          .notes.push_back({first->second, "the first is here"});
    }
  }
  return diagnostics.size() == errors;
}

Cell row_of(Line line, const Line& header, Diagnostics& diagnostics) {
  Cell row{.kind = Cell::Kind::Object, .content = {.span = line.front().span.through(line.back().span)}};
  const char* const quote_commas = "a cell that holds a comma needs double quotes around it";
  if (line.size() > header.size() && line.back().text.empty() && !line[header.size() - 1].text.empty()) {
    // An unquoted comma pushes every later cell along, and only the count gives it away.
    diagnostics.error(
        "bad-file", row.span(),
        fmt::format("this row has {}, and the header has {}", counted(std::ssize(line), "cell"), header.size()),
        quote_commas);
    return {};
  }
  line.resize(std::max(line.size(), header.size()), {.span = line.back().span});
  for (size_t column = 0; column < line.size(); ++column) {
    if (column < header.size() && !header[column].text.empty()) {
      Cell& cell = row.items.emplace_back(Cell::scalar(std::move(line[column])));
      cell.key = header[column].text;
      cell.key_span = header[column].span;
    } else if (!line[column].text.empty()) {
      diagnostics.error("bad-file", line[column].span, "this cell has no header above it", quote_commas);
      return {};
    }
  }
  return row;
}

}  // namespace

std::optional<Cell> read_csv(const Sources& sources, int file, char delimiter, Diagnostics& diagnostics) {
  Splitter splitter(sources, file, delimiter, diagnostics);
  Line header = splitter.next();
  if (header.empty() && !splitter.failed()) {
    diagnostics.error("bad-file", {file, 0, 0}, "this file is empty", "its first line should name the columns");
  }
  for (Excerpt& name : header) name.text = composed(name.text);
  if (header.empty() || splitter.failed() || !check_header(header, delimiter, diagnostics)) return std::nullopt;

  Cell table{.kind = Cell::Kind::List, .content = {.span = header.front().span}};
  const size_t errors = diagnostics.size();
  for (Line line = splitter.next(); !line.empty() && !splitter.failed(); line = splitter.next()) {
    if (table.items.empty() && filled(header) == 1 && filled(line) > 2) {
      diagnostics.error("bad-file", header.front().span, "this header has one cell, and the rows have several",
                        "the first line must name the columns; remove any title above it");
      break;
    }
    table.items.push_back(row_of(std::move(line), header, diagnostics));
  }
  if (diagnostics.size() > errors) return std::nullopt;
  return table;
}

}  // namespace spar::tables

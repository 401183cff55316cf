// One description of anything that went wrong, whoever found it, and how a terminal shows it.
#pragma once

#include <string>
#include <vector>

#include "base/source.h"
#include "base/style.h"

namespace spar {

struct Note {
  Span span;
  std::string message;
};

struct Diagnostic {
  std::string code;  // Stable, for tools: "unknown-name".
  Span span;
  std::string message;
  std::string help;
  std::vector<Note> notes;
  bool is_warning = false;
};

class Diagnostics {
 public:
  // The result stays valid until the next error is added.
  Diagnostic& error(std::string code, Span span, std::string message, std::string help = {});
  void add(Diagnostic diagnostic) { all_.push_back(std::move(diagnostic)); }
  // Gives one code to the errors in a file.
  void recode(int file, std::string_view code) {
    for (Diagnostic& diagnostic : all_) {
      if (diagnostic.span.file == file) diagnostic.code = code;
    }
  }

  size_t size() const { return all_.size(); }
  bool empty() const { return all_.empty(); }
  // In the order of the files, and one of a kind for each place.
  std::vector<Diagnostic> sorted() const;

 private:
  std::vector<Diagnostic> all_;
};

std::string render(const Diagnostic& diagnostic, const Sources& sources, Style style);

}  // namespace spar

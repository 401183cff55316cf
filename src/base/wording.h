// A text with placeholders, in pieces, and how the pieces are put together.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "base/fraction.h"
#include "base/words.h"

namespace spar {

struct Phrase {
  enum class Kind : uint8_t {
    Words,
    Value,
    Percent,   // {chance:%}
    Signed,    // {bonus:+}
    Plural,    // {n|card|cards}
    Particle,  // A Korean one. Its first form follows a consonant, and its second a vowel.
  };
  Kind kind = Kind::Words;
  Names forms;
  int value = -1;
};
using Wording = std::vector<Phrase>;

// What a placeholder asks for, and where it first stands in its text.
struct Placeholder {
  std::string name;
  size_t begin = 0;
  size_t end = 0;
  bool needs_number = false;
};

struct ParsedText {
  Wording wording;
  std::vector<Placeholder> values;
  std::string error;
  std::string help;
};

// A translation starts from the `known` placeholders of its original, so that both number them alike.
ParsedText parse_text(std::string_view text, std::vector<Placeholder> known = {});

// What fills a placeholder.
struct Shown {
  std::string text;
  std::optional<Fraction> number;
};

std::string fill(const Wording& wording, std::span<const Shown> values);
// Texts that hold each other twice over would otherwise fill the memory.
std::string within_limit(std::string text);

// For each text or name as it is written, its wording in each language.
struct Dictionary {
  Names languages;  // The first is the default.
  std::map<std::string, std::vector<std::optional<Wording>>> entries;

  // As written, where there is no translation.
  std::string text(const std::string& written, int language, std::span<const Shown> values = {}) const;

  // By `Type.name` if that has a translation, and otherwise by the name alone.
  std::string member(const std::string& type, const std::string& name, int language) const;
  const Wording* find(const std::string& written, int language) const;
};

}  // namespace spar

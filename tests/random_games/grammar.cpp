// Reads a file of forms, and takes a form apart.
#include "random_games/grammar.h"

#include <algorithm>
#include <sstream>

#include "support/support.h"

namespace spar::random_games {
namespace {

Form read_form(const std::string& line) {
  const std::map<std::string, Rights> rights{
      {"rolls", kRolls}, {"acts", kActs}, {"breaks", kBreaks}, {"cancels", kCancels}, {"returns", kReturns}};
  const size_t bar = line.find('|');
  std::istringstream head(line.substr(0, bar));
  Form form;
  if (bar == std::string::npos || !(head >> form.weight)) throw std::runtime_error("this is no form: " + line);
  form.text = line.substr(std::min(bar + 2, line.size()));
  for (std::string mark; head >> mark;) {
    if (mark == "pure") {
      form.is_pure = true;
    } else if (mark == "risky") {
      form.is_risky = true;
    } else if (rights.contains(mark)) {
      form.needs |= rights.at(mark);
    } else {
      throw std::runtime_error("this form has an unknown mark: " + line);
    }
  }
  return form;
}

std::string take_word(std::string_view& text) {
  const auto ends_word = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  std::string word(text.begin(), std::ranges::find_if(text, ends_word));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace

Grammar read_grammar(const std::filesystem::path& file) {
  Grammar grammar;
  std::string section;
  for (const std::string& line : testing::lines_of(read_file(file))) {
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with('[')) {
      section = line.substr(1, line.find(']') - 1);
    } else if (line.starts_with(' ') && grammar.contains(section)) {
      grammar[section].back().text.append("\n").append(line, line.find_first_not_of(' '));
    } else {
      grammar[section].push_back(read_form(line));
    }
  }
  if (grammar.empty()) throw std::runtime_error("there are no forms in " + file.string());
  return grammar;
}

std::vector<Piece> pieces_of(std::string_view text) {
  std::vector<Piece> pieces;
  for (size_t at = text.find('$'); at != std::string::npos; at = text.find('$')) {
    Piece& piece = pieces.emplace_back(Piece{std::string(text.substr(0, at))});
    text.remove_prefix(at + 1);
    piece.word = take_word(text);
    if (!text.starts_with(':') || text.starts_with(": ")) continue;
    text.remove_prefix(1);
    piece.argument = take_word(text);
  }
  pieces.push_back({std::string(text)});
  return pieces;
}

const Form* take_by_weight(std::vector<const Form*>& forms, testing::Random& random) {
  int total = 0;
  for (const Form* form : forms) total += form->weight;
  auto at = forms.begin();
  for (int left = random.below(total); left >= (*at)->weight; ++at) left -= (*at)->weight;
  const Form* const taken = *at;
  forms.erase(at);
  return taken;
}

std::string indented(const std::string& rules) {
  std::string text;
  for (int64_t depth = 0; const std::string& line : testing::lines_of(rules)) {
    text.append(2 * (depth - (line.starts_with('}') ? 1 : 0)), ' ').append(line, line.find_first_not_of(' ')) += '\n';
    depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
  }
  return text;
}

}  // namespace spar::random_games

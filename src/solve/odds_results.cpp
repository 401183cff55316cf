#include "solve/odds_results.h"

#include <algorithm>
#include <numeric>

#include "runtime/describe.h"

namespace spar::solve {
namespace {

using ShapeKind = ir::Shape::Kind;

int64_t word_of(const Result& value, size_t at) { return at < value.words.size() ? value.words[at] : 0; }

}  // namespace

Results::Results(const ir::Schema& schema)
    : schema_(schema),
      shape_(schema.shapes[schema.entries.front().result_shape]),
      holds_entity_(schema.holds_entity(shape_)) {}

uint32_t Results::number_of(const runtime::Run& run) {
  constexpr int64_t kBytesOfEach = 160;
  Result result;
  if (run.status() == runtime::Status::Faulted) {
    const Diagnostic& fault = run.fault();
    result = {Result::Kind::Fault, {fault.span.file, fault.span.begin, fault.span.end}, fault.code};
  } else if (run.outcome() >= 0) {
    result = {Result::Kind::Ended, {run.outcome()}};
  } else {
    std::vector<int64_t> words = run.result();
    // Fractions run unreduced.
    if (shape_.kind == ShapeKind::Fraction && words[1] != 0) {
      const int64_t common = std::gcd(words[0], words[1]);
      words[0] /= common;
      words[1] /= common;
    }
    if (holds_entity_) result.name = describe(words, run.position().data());
    while (!words.empty() && words.back() == 0) words.pop_back();
    result.words.assign(words.begin(), words.end());
  }
  const auto [found, is_new] = numbers_.try_emplace(std::move(result), size());
  if (is_new) {
    const Result& kept = found->first;
    all_.push_back(&kept);
    bytes_ += kBytesOfEach + static_cast<int64_t>((kept.words.size() * sizeof(int64_t)) + kept.name.size());
    if (kept.kind == Result::Kind::Fault) faults_.emplace(found->second, run.fault());
  }
  return found->second;
}

bool Results::is_numeric() const {
  return shape_.kind == ShapeKind::Int || shape_.kind == ShapeKind::Decimal || shape_.kind == ShapeKind::Fraction;
}

Fraction Results::number(const Result& value) const {
  if (shape_.kind == ShapeKind::Fraction) return {word_of(value, 0), word_of(value, 1)};
  const int64_t scale = shape_.kind == ShapeKind::Decimal ? kDecimalScale : 1;
  const int64_t common = std::gcd(word_of(value, 0), scale);
  return {word_of(value, 0) / common, scale / common};
}

std::string Results::describe(std::vector<int64_t> words, const int32_t* position) const {
  words.resize(shape_.words);
  return runtime::Describer(schema_, position, words.data()).fill({{"", schema_.entries.front().result_shape}});
}

std::string Results::text(const Result& value) const {
  return holds_entity_ ? value.name : describe(value.words, nullptr);
}

bool Results::is_less(const Result& a, const Result& b) const {
  if (shape_.kind == ShapeKind::Fraction && !a.words.empty() && !b.words.empty()) {
    return Int128{word_of(a, 0)} * word_of(b, 1) < Int128{word_of(b, 0)} * word_of(a, 1);
  }
  if (shape_.kind == ShapeKind::Text) return schema_.texts[word_of(a, 0)] < schema_.texts[word_of(b, 0)];
  for (size_t at = 0; at < std::max(a.words.size(), b.words.size()); ++at) {
    if (word_of(a, at) != word_of(b, at)) return word_of(a, at) < word_of(b, at);
  }
  return a.name < b.name;
}

bool is_out_of_room(const Diagnostic& fault) { return fault.code == "depth" || fault.code == "limit"; }

}  // namespace spar::solve

#include "report/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/unicode.h"

namespace spar::report {
namespace {

using Part = ir::Site::Part;

constexpr size_t kLongestWorking = 100;
constexpr size_t kMostParts = 30;

bool is_plain_input(const Step& step) { return step.kind == "input" && step.parts.empty() && step.note.empty(); }

// Whether it is a roll, under whatever names.
bool is_rolled(const Cause& cause) {
  const bool is_alias = cause.part == Part::Local || cause.part == Part::Step;
  return cause.part == Part::Roll || cause.part == Part::Lottery ||
         (is_alias && !cause.uses.empty() && is_rolled(*cause.uses.back().cause));
}

// A piece of the rules, with values in the place of some of its parts.
class Blanks {
 public:
  Blanks(const Sources& sources, Span whole) : sources_(sources), whole_(whole), rest_(whole) {}

  // From left to right. A part that the checker made up, and that lies nowhere in the rest, is passed over.
  void fill(Span part, const std::string& value) {
    if (!rest_.known() || part == whole_ || part.file != rest_.file || part.begin < rest_.begin || part.end > rest_.end)
      return;
    text_.append(sources_.text({rest_.file, rest_.begin, part.begin})).append(value);
    rest_.begin = part.end;
  }
  std::string finish() const {
    return excerpt_of(text_ + std::string(rest_.known() ? sources_.text(rest_) : ""), kLongestWorking);
  }

 private:
  const Sources& sources_;
  Span whole_;
  Span rest_;
  std::string text_;
};

// `step` with the working of the one value that it was given, so that an alias takes no line of its own.
Step adopted(Step step, Step given) {
  if (!given.name.empty() && given.name != step.name)
    given.working = given.name + (given.working.empty() ? "" : " = " + given.working);
  given.name = std::move(step.name);
  if (!step.value.empty()) given.value = std::move(step.value);
  return given;
}

class Explainer {
 public:
  explicit Explainer(const Sources& sources) : sources_(sources) {}

  Step step_for(const Cause& cause) {
    const bool has_causes = !cause.uses.empty() || cause.result;
    if (has_causes && !cause.name.empty() && (cause.part == Part::Local || cause.part >= Part::Step) &&
        !shown_.insert(&cause).second) {
      const bool is_simple = simple_.contains(&cause);
      return {"input", cause.name, "", cause.value, is_simple ? "" : "as above", cause.span};
    }
    shown_.insert(&cause);
    Step step = fresh_step(cause);
    if (is_plain_input(step)) simple_.insert(&cause);
    if (!cause.note.empty()) step.note += (step.note.empty() ? "" : ", ") + cause.note;
    if (cause.is_cut) step.note = "its causes lie too far back to show";
    if (step.parts.size() > kMostParts) {
      step.note = fmt::format("the first {} of {} parts", kMostParts, step.parts.size());
      step.parts.resize(kMostParts);
    }
    return step;
  }

  bool has_shown(const Cause& cause) const { return shown_.contains(&cause); }

  void add_parts(Step& step, std::span<const Use> uses) {
    for (const Use& use : uses) {
      if (use.cause->part != Part::Constant) add_part(step, step_for(*use.cause));
    }
  }

 private:
  std::string code(Span span) const { return span.known() ? excerpt_of(sources_.text(span), kLongestWorking) : ""; }

  // The values that one variable takes in turn stand side by side, the earliest first.
  static void add_part(Step& step, Step part) {
    const auto is_earlier = [&](const Step& inner) {
      return !part.name.empty() && inner.name == part.name && !inner.working.empty() && part.kind != "call";
    };
    for (const Step& inner : part.parts) {
      if (is_earlier(inner)) step.parts.push_back(inner);
    }
    std::erase_if(part.parts, is_earlier);
    const auto is_same = [&](const Step& other) { return other.name == part.name && other.value == part.value; };
    const bool says_nothing = part.name.empty() && part.working.empty();
    for (size_t i = 0; says_nothing && i < part.parts.size(); ++i) add_part(step, std::move(part.parts[i]));
    const bool is_repeat = part.kind == "input" && part.parts.empty() && std::ranges::any_of(step.parts, is_same);
    if (!says_nothing && !is_repeat) step.parts.push_back(std::move(part));
  }

  Step fresh_step(const Cause& cause) {
    switch (cause.part) {
      case Part::Constant: return {"input", "", "", cause.value, "", cause.span};
      case Part::Input: return input(cause);
      case Part::Formula: return formula(cause, "formula");
      case Part::Rounding: return rounding(cause);
      case Part::Roll: return formula(cause, "roll");
      case Part::Branch: return branch(cause);
      case Part::Match: return match(cause);
      case Part::Stacks: return stacks(cause);
      case Part::Gain: return gain(cause);
      case Part::Amend: return amended(cause);
      case Part::Lottery:
      case Part::Summary: return summary(cause);
      case Part::Announce:
      case Part::Call: return call(cause);
      case Part::Number: return number(cause);
      case Part::Modifier: return modifier(cause);
      case Part::Update: return update(cause);
      default: return named(cause);
    }
  }

  // It is named by what it was read from. How an owner or a key was found matters only if that was by chance.
  Step input(const Cause& cause) {
    Step step{"input", "", "", cause.value, "", cause.span};
    std::vector<Use> uses = cause.uses;
    std::ranges::sort(uses, {}, &Use::span);
    Blanks text(sources_, cause.span);
    for (const Use& use : uses) {
      const bool is_whole = use.cause->value.ends_with(')') || use.cause->value.ends_with(']');  // A record or a list.
      if (!is_whole) text.fill(use.span, use.cause->value);
      if (!is_whole && !is_rolled(*use.cause)) continue;
      if (Step part = step_for(*use.cause); !is_plain_input(part)) add_part(step, std::move(part));
    }
    const std::string table = cause.table.empty() ? "" : cause.table + ".";
    step.name =
        !cause.name.empty() && !uses.empty() ? table + cause.uses[0].cause->value + "." + cause.name : text.finish();
    const bool is_worth_showing = cause.result && shown_cells_.insert(step.name).second;
    return is_worth_showing ? adopted(step, step_for(*cause.result)) : step;
  }

  static Step stacks(const Cause& cause) {
    Step step{"input", "", "", cause.value, "", cause.span};
    for (int i = 0; const Use& use : cause.uses) {
      const std::string& value = use.cause->value;
      const char* const dot = i > 0 ? "." : "";
      step.name += i > cause.number ? "[" + value + "]" : dot + value;
      ++i;
    }
    if (!cause.name.empty()) step.name += "." + cause.name;
    return step;
  }

  Step gain(const Cause& cause) {
    Step step{"formula", cause.name, "", cause.value, "", cause.span};
    if (cause.uses.size() < 2) return step;
    step.working = fmt::format("{} gaining {}", cause.uses[0].cause->value, cause.uses[1].cause->value);
    add_parts(step, std::span(cause.uses).subspan(1, 1));
    return step;
  }

  // What a local was, and each change to a piece of it.
  Step amended(const Cause& cause) {
    Step step{"input", "", "", "", "", cause.span};
    add_parts(step, cause.uses);
    return step;
  }

  Step match(const Cause& cause) {
    if (cause.uses.size() < 2) return summary(cause);
    Step step = adopted({.value = cause.value}, step_for(*cause.uses.back().cause));
    step.parts.push_back(condition(cause.uses[0].span, step_for(*cause.uses[0].cause)));
    return step;
  }

  // The value of the arm that was taken, and the last test that led to it.
  Step branch(const Cause& cause) {
    if (cause.uses.empty()) return summary(cause);
    Step step = step_for(*cause.uses.back().cause);
    const Use* test = cause.uses.size() > 1 ? &cause.uses[cause.uses.size() - 2] : nullptr;
    if (test == nullptr || (test->cause->value != "true" && test->cause->value != "false")) return step;
    if (!step.name.empty()) step = adopted({"input", "", "", cause.value, "", cause.span}, std::move(step));
    step.parts.push_back(condition(test->span, step_for(*test->cause)));
    return step;
  }

  Step condition(Span span, Step test) const {
    const bool is_named = !test.name.empty() && test.name != code(span);
    Step step = is_named ? adopted({.value = test.value}, test) : std::move(test);
    step.kind = "condition";
    step.name = (step.value == "true" || step.value == "false" ? "if " : "match ") + code(span);
    step.span = span;
    return step;
  }

  // The text of the rules, with each operand's value in its place. Formulas within it stay on its line.
  Step formula(const Cause& cause, std::string_view kind) {
    if (cause.part == Part::Formula && cause.uses.size() == 1 && cause.uses[0].span == cause.span &&
        cause.uses[0].cause->value == cause.value)
      return step_for(*cause.uses[0].cause);
    Step step{kind, "", "", cause.value, "", cause.span};
    Blanks text(sources_, cause.span);
    for (const Use& use : cause.uses) {
      Step operand = step_for(*use.cause);
      const bool stays = use.cause->part == Part::Formula && operand.kind == "formula" && operand.name.empty();
      const bool is_written_out = use.cause->part == Part::Constant && !continues_as_name(use.span);
      const std::string value = kind == "roll" ? use.cause->value : bracketed(use.cause->value);
      if (!is_written_out) text.fill(use.span, stays ? operand.working : value);
      if (stays) {
        for (Step& part : operand.parts) add_part(step, std::move(part));
      } else {
        add_part(step, std::move(operand));
      }
    }
    step.working = (kind == "roll" ? "rolled " : "") + text.finish();
    return step;
  }

  bool continues_as_name(Span span) const {
    return span.begin < span.end && starts_name(first_character(sources_.text(span)).code);
  }
  static std::string bracketed(const std::string& value) {
    return value.find('/') != std::string::npos || value.starts_with('-') ? "(" + value + ")" : value;
  }

  Step rounding(const Cause& cause) {
    Step step = formula(cause, "rounding");
    const std::string exact = cause.uses.empty() ? cause.value : cause.uses[0].cause->value;
    if (exact != cause.value) step.note = fmt::format("rounded {} from {}", cause.name, exact);
    return step;
  }

  Step summary(const Cause& cause) {
    const bool rolls = cause.part == Part::Lottery;
    Step step{rolls ? "roll" : "formula", "", (rolls ? "rolled " : "") + code(cause.span), cause.value, "", cause.span};
    add_parts(step, cause.uses);
    return step;
  }

  // A local, a condition or a result takes over the line of the one value that it was given.
  Step named(const Cause& cause) {
    Step step{"input", cause.name, "", cause.value, "", cause.span};
    if (cause.part == Part::Step && cause.number < 0 && step.name.empty()) step.name = code(cause.span);
    const auto given = std::ranges::find_if(
        cause.uses, [](const Use& use) { return use.cause->part != Part::Condition && use.span.known(); });
    if (given == cause.uses.end()) return step;
    if (cause.part == Part::Condition) return condition(cause.span, step_for(*given->cause));
    const bool is_unnamed = step.name.empty() || (cause.part == Part::Step && given->span == cause.span);
    step = is_unnamed ? step_for(*given->cause) : adopted(step, step_for(*given->cause));
    add_parts(step, {cause.uses.begin(), given});
    return step;
  }

  // Its uses are its reasons, its operand, and its old value.
  Step update(const Cause& cause) {
    Step step{"formula", cause.name.empty() ? code(cause.span) : cause.name, "", cause.value, "", cause.span};
    const std::span uses(cause.uses);
    if (uses.size() >= 2) {
      const Use& operand = uses[uses.size() - 2];
      const std::string_view after = sources_.text(
          {cause.span.file, cause.span.end, static_cast<uint32_t>(sources_.text(cause.span.file).size())});
      step.working = fmt::format("{} {} {}", uses.back().cause->value, after[after.find('=') - 1],
                                 bracketed(operand.cause->value));
      Step old = step_for(*uses.back().cause);
      if (cause.name.empty()) step.name = old.name;
      if (!is_plain_input(old)) add_part(step, std::move(old));
      add_parts(step, uses.subspan(uses.size() - 2, 1));
      add_parts(step, uses.first(uses.size() - 2));
    }
    return step;
  }

  static std::span<const Use> arguments_of(const Cause& call) {
    return std::span(call.uses).first(std::min<size_t>(call.number, call.uses.size()));
  }

  static std::string heading(const Cause& call) {
    Names values;
    for (const Use& argument : arguments_of(call)) values.push_back(argument.cause->value);
    return excerpt_of(fmt::format("{}({})", call.name, join(values, ", ")), kLongestWorking);
  }

  Step call(const Cause& cause) {
    Step step{"call", heading(cause), "", cause.value, "", cause.span};
    if (!cause.result || cause.result->value != cause.value) {
      add_parts(step, arguments_of(cause));
      return step;
    }
    Step result = step_for(*cause.result);
    if (result.name.empty() && result.kind != "roll") {
      step.working = std::move(result.working);
      step.note = std::move(result.note);
      step.parts = std::move(result.parts);
    } else {
      add_part(step, std::move(result));
    }
    return step;
  }

  Step number(const Cause& cause) {
    Step step{"number", heading(cause), "", cause.value, "", cause.span};
    if (cause.uses.empty()) return step;
    step.parts.push_back(adopted({.name = "base"}, step_for(*cause.uses[0].cause)));
    add_parts(step, std::span(cause.uses).subspan(arguments_of(cause).size()));
    return step;
  }

  Step modifier(const Cause& cause) {
    Step step = cause.result ? step_for(*cause.result) : Step{.value = cause.value};
    step = adopted({}, std::move(step));
    step.kind = "modifier";
    step.name = cause.name.empty() ? "the game" : cause.name;
    step.span = cause.span;
    return step;
  }

  const Sources& sources_;
  std::set<const Cause*> shown_;
  std::set<const Cause*> simple_;
  std::set<std::string> shown_cells_;
};

}  // namespace

Step explain(const Cause& cause, const Sources& sources, bool arguments) {
  Explainer explainer(sources);
  Step step = explainer.step_for(cause);
  for (size_t i = 0; arguments && cause.part == Part::Call && cause.result && i < cause.uses.size(); ++i) {
    if (!explainer.has_shown(*cause.uses[i].cause)) explainer.add_parts(step, std::span(cause.uses).subspan(i, 1));
  }
  return step;
}

}  // namespace spar::report

#include "report/tests.h"

#include "base/stopwatch.h"
#include "base/unicode.h"
#include "report/json_parts.h"
#include "report/phrases.h"

namespace spar::report {
namespace {

// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
std::string xml_text(std::string_view text) {
  constexpr char32_t kLastOfPlane = 0xFFFF;
  std::string escaped;
  for (; !text.empty(); text.remove_prefix(first_character(text).bytes)) {
    const Character next = first_character(text);
    if (next.valid && std::u32string_view(U"<>&\"\n").find(next.code) != std::u32string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(next.code));
    } else {
      escaped += (next.code | 1) == kLastOfPlane ? "\uFFFD" : printable(text.substr(0, next.bytes));
    }
  }
  return escaped;
}

std::string problem_element(std::string_view tag, const std::vector<Diagnostic>& problems, const Sources& sources) {
  std::string details;
  for (const Diagnostic& problem : problems) details += render(problem, sources, {});
  return fmt::format("      <{0} message=\"{1}\" type=\"{2}\">{3}</{0}>\n", tag, xml_text(problems[0].message),
                     xml_text(problems[0].code), xml_text(details));
}

std::string junit_file(const std::string& game, const std::string& counts, const std::string& cases) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {1}>\n  <testsuite name=\"{0}\" {1}>\n{2}  "
      "</testsuite>\n</testsuites>\n",
      xml_text(game), counts, cases);
}

std::string finding_text(const lab::Finding& finding) {
  const lab::Estimate& estimate = finding.judged.estimate;
  const Scale scale(finding.figure, estimate.margin());
  return fmt::format("{} is {} ({}) in {}", figure_phrase(finding.figure), scale.value(estimate.value),
                     scale.range(estimate), counted(finding.judged.runs, "run"));
}

std::optional<Diagnostic> failure_of(const lab::Finding& finding) {
  const std::string band = band_text(finding.figure, finding.band);
  if (!finding.judged.estimate.is_known())
    return Diagnostic{"balance-unsure", finding.span, "this ratio has no value, since what it divides by was always 0"};
  switch (finding.judged.verdict) {
    case lab::Judged::Verdict::Inside: return std::nullopt;
    case lab::Judged::Verdict::Outside:
      return Diagnostic{"balance", finding.span, finding_text(finding), "it should be " + band};
    default:
      return Diagnostic{"balance-unsure", finding.span,
                        fmt::format("{}, which cannot tell whether it is {}", finding_text(finding), band),
                        "widen the band, or allow more runs with `within N runs`"};
  }
}

void add_failures(TestReport& report, const lab::Failure& failure) {
  for (Diagnostic diagnostic : failure.diagnostics.sorted()) {
    if (!diagnostic.span.known()) diagnostic.span = report.span;
    if (failure.run > 0)
      diagnostic.notes.push_back(
          {report.span, fmt::format("this happened in run {} of seed {}", failure.run, failure.seed)});
    report.failures.push_back(std::move(diagnostic));
  }
}

}  // namespace

TestReport judge_balance(const game::Game& game, const game::Request& request, int index,
                         const lab::Conditions& conditions) {
  const check::Balance& balance = game.rules->balances[index];
  const Stopwatch stopwatch;
  TestReport report{{balance.name, balance.span}, true};
  try {
    report.findings = lab::run_balance(game, request, index, conditions);
  } catch (const lab::Failure& failure) {
    add_failures(report, failure);
  }
  for (const lab::Finding& finding : report.findings) {
    if (std::optional<Diagnostic> failure = failure_of(finding)) report.failures.push_back(std::move(*failure));
  }
  report.seconds = stopwatch.seconds();
  return report;
}

int64_t count_failed(const std::vector<TestReport>& tests) {
  return std::ranges::count_if(tests, [](const TestReport& test) { return !test.failures.empty(); });
}

std::string test_line(const TestReport& test, Style style) {
  std::string text =
      fmt::format("{}  {}\n", test.failures.empty() ? style.good("ok  ") : style.bad("FAIL"), printable(test.name));
  for (const lab::Finding& finding : test.findings)
    text += style.dim("        " + printable(finding_text(finding))) + "\n";
  return text;
}

std::string tests_json(const std::vector<TestReport>& tests, const Sources& sources) {
  Json list = Json::array();
  for (const TestReport& test : tests) {
    Json json{{"name", test.name}, {"passed", test.failures.empty()}};
    add_position(json, test.span, sources);
    json["diagnostics"] = diagnostic_list(test.failures, sources);
    if (test.is_balance) json["figures"] = Json::array();
    for (const auto& [span, figure, band, judged] : test.findings) {
      Json entry = figure_json(figure);
      entry.update(estimate_json(judged.estimate));
      entry.update({{"runs", judged.runs},
                    {"band", {{"low", band.low}, {"high", band.high}}},
                    {"passed", judged.verdict == lab::Judged::Verdict::Inside}});
      json["figures"].push_back(std::move(entry));
    }
    list.push_back(std::move(json));
  }
  return finished(
      {{"passed", std::ssize(tests) - count_failed(tests)}, {"failed", count_failed(tests)}, {"tests", list}});
}

std::string tests_junit(const std::string& game, const std::vector<TestReport>& tests, const Sources& sources) {
  std::string cases;
  for (const TestReport& test : tests) {
    cases += fmt::format(R"(    <testcase name="{}" classname="{}" file="{}" line="{}" time="{:.3f}">)"
                         "\n",
                         xml_text(test.name), xml_text(game), xml_text(sources.name(test.span.file)),
                         sources.position(test.span).line, test.seconds);
    if (!test.failures.empty()) cases += problem_element("failure", test.failures, sources);
    Names findings;
    for (const lab::Finding& finding : test.findings) findings.push_back(finding_text(finding));
    if (!findings.empty()) cases += fmt::format("      <system-out>{}</system-out>\n", xml_text(join(findings, "\n")));
    cases += "    </testcase>\n";
  }
  return junit_file(game, fmt::format(R"(tests="{}" failures="{}" errors="0")", tests.size(), count_failed(tests)),
                    cases);
}

std::string errors_junit(const std::string& game, const std::vector<Diagnostic>& errors, const Sources& sources) {
  return junit_file(game, R"(tests="1" failures="0" errors="1")",
                    fmt::format("    <testcase name=\"the game loads\" classname=\"{}\">\n{}    </testcase>\n",
                                xml_text(game), problem_element("error", errors, sources)));
}

}  // namespace spar::report

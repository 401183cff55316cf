// The enums and classes that a game adds to its C#.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "ship/csharp_export.h"
#include "ship/csharp_members.h"

namespace spar::ship {
namespace {

// `head` is all that stands before the brace.
std::string csharp_type(const std::string& head, const Names& lines) {
  std::string text = fmt::format("\n  {} {{\n", head);
  for (const std::string& line : lines) text += fmt::format("    {}\n", line);
  return text + "  }\n";
}

std::string holder_of_run(const std::string& name, Names lines) {
  lines.insert(lines.begin(),
               {"internal readonly Run run;", fmt::format("internal {}(Run run) {{ this.run = run; }}", name)});
  return csharp_type("public sealed class " + name, lines);
}

class CsharpDeclarations {
 public:
  explicit CsharpDeclarations(const Bundle& bundle) : bundle_(bundle), schema_(bundle.schema()), types_(bundle) {}

  std::string write() {
    enums();
    policies();
    for (const Scenario& each : bundle_.scenarios) scenario(each);
    state();
    entities();
    tables();
    rules();
    Names choosers = options();
    events(choosers);
    out_ += csharp_type("static class SparClasses", choosers);
    // Writing one may bring up another.
    for (size_t done = 0; done < types_.records().size();) record(types_.records()[done++]);
    return std::move(out_);
  }

 private:
  static const ir::Schema& schema_of(const Scenario& scenario) { return scenario.engine->image().schema; }

  void enums() {
    constexpr size_t kMostNamedMembers = 50'000;  // .NET loads no type with more than 65,535 fields.
    Names tables;
    Names extensions;
    for (const auto& [source, name] : types_.enums()) {
      CsharpScope scope;
      Names members(std::min(source->members.size(), kMostNamedMembers));
      for (size_t i = 0; i < members.size(); ++i)
        members[i] = fmt::format("{} = {},", scope.claim(source->members[i]), i + 1);
      out_ += csharp_type("public enum " + name, members);
      std::string ids;
      for (const std::string& id : source->members) ids.append(id).push_back('\0');
      tables.push_back(
          fmt::format("public static readonly IdTable<{0}> {0} = new IdTable<{0}>({1}, n => ({0})n, m => (int)m, {2});",
                      name, csharp_literal(source->name), csharp_literal(ids)));
      extensions.push_back(fmt::format("public static string Id(this {0} member) => SparIds.{0}.Id(member);", name));
    }
    out_ +=
        csharp_type("public static class Ids", tables) + csharp_type("public static class IdExtensions", extensions);
  }

  void policies() {
    CsharpScope scope({"Policies"});
    std::set<std::string> seen;
    Names lines;
    for (const Scenario& scenario : bundle_.scenarios) {
      for (const std::string& name : schema_of(scenario).policies) {
        if (seen.insert(name).second)
          lines.push_back(fmt::format("public const string {} = {};", scope.claim(name), csharp_literal(name)));
      }
    }
    out_ += csharp_type("public static class Policies", lines);
  }

  void scenario(const Scenario& source) {
    const ir::Schema& schema = schema_of(source);
    const std::string name = types_.claim(source.name, "Scenario");
    CsharpMembers members(types_, name);
    members.add(fmt::format("public {}() : base({}) {{}}", name, csharp_literal(source.name)));
    for (const ir::Reflection::Stored& each : schema.reflection.parameters)
      members.parameter(each.name, {&schema, each.shape});
    if (const CsharpShape result{&schema, schema.entries.front().result_shape}; result.index >= 0) {
      members.add(fmt::format("public static {} {}(RunResults results) => {};", types_.type(result),
                              members.claim("result of"), types_.read(result, "SparCodec.ReadResult(results)")));
    }
    out_ += csharp_type(fmt::format("public sealed class {} : Scenario", name), members.lines());
  }

  void state() {
    CsharpMembers members(types_, "GameState");
    std::set<std::string> seen;
    for (const Scenario& scenario : bundle_.scenarios) {
      const ir::Schema& schema = schema_of(scenario);
      for (const ir::Reflection::Stored& each : schema.reflection.variables) {
        if (seen.insert(each.name).second)
          members.property(each.name, {&schema, each.shape, true},
                           fmt::format("this.run.Read({})", csharp_literal(each.name)));
      }
    }
    if (!seen.contains("traits"))
      members.traits({&schema_, schema_.reflection.holders[0].traits}, "this.run.Read(\"traits\")");
    out_ += holder_of_run("GameState", members.lines());
  }

  void entities() {
    CsharpScope scope({"GameEntities"});
    Names sets;
    for (const ir::Reflection::Holder& holder : schema_.reflection.holders) {
      if (holder.entity < 0) continue;
      const std::string name = types_.declared_name({&schema_, holder.entity});
      const std::string& written = schema_.shapes[holder.entity].name;
      CsharpMembers members(types_, name, {"ToValue", "Ref"});
      members.add(fmt::format("internal {}(Value data) : base(data, \"{}\") {{}}", name, free_key(holder, "id")));
      members.stored(schema_, holder.fields);
      members.traits({&schema_, holder.traits}, fmt::format("this.data[\"{}\"]", free_key(holder, "traits")));
      out_ += csharp_type(fmt::format("public sealed class {0} : GameEntity<{0}>", name), members.lines());
      sets.push_back(
          fmt::format("public EntitySet<{0}> {1} => new EntitySet<{0}>(this.run, {2}, data => new {0}(data));", name,
                      scope.claim(written), csharp_literal(written)));
    }
    out_ += holder_of_run("GameEntities", sets);
  }

  void tables() {
    CsharpScope scope({"GameTables"});
    Names lines;
    for (const ir::Reflection::Table& table : schema_.reflection.tables) {
      const std::string& written = schema_.shapes[table.rows].name;
      const std::string ids = types_.declared_name({&schema_, table.rows});
      const std::string name = types_.claim(written, "Row");
      CsharpMembers members(types_, name, {"ToValue", "Row"});
      members.add(fmt::format("internal {}({} row, Value data) : base(row, data) {{}}", name, ids));
      members.stored(schema_, table.columns);
      out_ += csharp_type(fmt::format("public sealed class {} : GameRow<{}>", name, ids), members.lines());
      lines.push_back(
          fmt::format("public RowTable<{0}, {1}> {2} => new RowTable<{0}, {1}>(this.run, SparIds.{0}, {3}, "
                      "(row, data) => new {1}(row, data));",
                      ids, name, scope.claim(written), find_named(table.columns, "id") >= 0));
    }
    out_ += holder_of_run("GameTables", lines);
  }

  void rules() {
    CsharpMembers members(types_, "GameRules");
    std::set<std::string> seen;
    for (const Scenario& scenario : bundle_.scenarios) {
      for (const ir::Reflection::Rule& rule : schema_of(scenario).reflection.rules) {
        if (seen.insert(rule.name).second) members.rule(schema_of(scenario), rule);
      }
    }
    out_ += holder_of_run("GameRules", members.lines());
  }

  void record(CsharpShape shape) {
    const std::string name = types_.declared_name(shape);
    CsharpMembers members(types_, name, {"ToValue"});
    members.add(fmt::format("internal {}(SparFields fields) : base(fields) {{}}", name));
    members.constructor(shape);
    members.fields(shape, "this.data");
    out_ += csharp_type(fmt::format("public sealed class {0} : GameRecord<{0}>", name), members.lines());
  }

  struct OptionClass {
    CsharpShape arguments;
    std::string signature;
    Names scenarios;
  };

  // Options of one name may take other arguments in another scenario.
  std::vector<OptionClass> option_classes() {
    std::vector<OptionClass> classes;
    for (const Scenario& scenario : bundle_.scenarios) {
      const ir::Schema& schema = schema_of(scenario);
      for (size_t option = 0; option < schema.options.size(); ++option) {
        if (!schema.options[option].reachable) continue;
        const CsharpShape arguments{&schema, schema.reflection.options[option]};
        Names words{csharp_literal(arguments.form().name)};
        for (size_t i = 0; i < arguments.form().parts.size(); ++i)
          words.insert(words.end(), {csharp_literal(arguments.form().names[i]), types_.type(arguments.part(i))});
        const std::string signature = join(words, " ");
        auto found = std::ranges::find(classes, signature, &OptionClass::signature);
        if (found == classes.end()) found = classes.insert(found, {arguments, signature});
        found->scenarios.push_back(scenario.name);
      }
    }
    return classes;
  }

  // Gives the method that picks among their classes.
  Names options() {
    const std::vector<OptionClass> classes = option_classes();
    Names lines{"internal static Option OfOption(Run run, string name, int index, Value data) {"};
    for (const OptionClass& each : classes) {
      const std::string& written = each.arguments.form().name;
      const auto is_namesake = [&](const OptionClass& other) { return other.arguments.form().name == written; };
      const bool is_alone = std::ranges::count_if(classes, is_namesake) == 1;
      const std::string name = types_.claim(is_alone ? written : join({each.scenarios[0], written}, " "), "Option");
      CsharpMembers members(types_, name, {"ToValue", "Index", "Label", "Name", "Arguments"});
      members.add(fmt::format("internal {}(int index, Value data) : base(index, data) {{}}", name));
      members.fields(each.arguments, "this.data[\"arguments\"]");
      out_ += csharp_type(fmt::format("public sealed class {} : Option", name), members.lines());
      Names tests(each.scenarios.size());
      std::ranges::transform(each.scenarios, tests.begin(), [](const std::string& scenario) {
        return "run.ScenarioName == " + csharp_literal(scenario);
      });
      lines.push_back(fmt::format("  if (name == {}{}) return new {}(index, data);", csharp_literal(written),
                                  is_alone ? "" : fmt::format(" && ({})", join(tests, " || ")), name));
    }
    lines.insert(lines.end(), {"  return new Option(index, data);", "}"});
    return lines;
  }

  void events(Names& lines) {
    lines.emplace_back("internal static EmittedEvent OfEvent(string name, Value data) {");
    for (const int event : schema_.reflection.events) {
      const std::string& written = schema_.shapes[event].name;
      const std::string name = types_.claim(written, "Event");
      CsharpMembers members(types_, name, {"ToValue", "Name", "Fields"});
      members.add(fmt::format("internal {}(Value data) : base(data) {{}}", name));
      members.fields({&schema_, event}, "this.data[\"fields\"]");
      out_ += csharp_type(fmt::format("public sealed class {} : EmittedEvent", name), members.lines());
      lines.push_back(fmt::format("  if (name == {}) return new {}(data);", csharp_literal(written), name));
    }
    lines.insert(lines.end(), {"  return new EmittedEvent(data);", "}"});
  }

  const Bundle& bundle_;
  const ir::Schema& schema_;
  CsharpTypes types_;
  std::string out_;
};

}  // namespace

std::string csharp_declarations(const Bundle& bundle) { return CsharpDeclarations(bundle).write(); }

}  // namespace spar::ship

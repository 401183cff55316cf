// Packs one program's schema.
#include "runtime/seed.h"
#include "ship/pack.h"

namespace spar::ship {
namespace {

using ShapeKind = ir::Shape::Kind;
using SiteKind = ir::Site::Kind;
using Stored = ir::Reflection::Stored;

static_assert(SPARH_PLACED == static_cast<int>(ShapeKind::Placed) &&
              SPARH_RECORD == static_cast<int>(ShapeKind::Record));
static_assert(int{SPARH_STREAMS} == ir::slot::kStreams && int{SPARH_PLAYER} == ir::slot::kPlayer);

int32_t kind_of(const ir::Site& site) {
  switch (site.kind) {
    case SiteKind::Choice: return SPARH_CHOICE;
    case SiteKind::Pause: return SPARH_PAUSE;
    case SiteKind::Chosen: return SPARH_CHOSEN;
    case SiteKind::Emitted: return SPARH_EMITTED;
    case SiteKind::Answered: return SPARH_ANSWERED;
    case SiteKind::Shown: return SPARH_SHOWN;
    case SiteKind::Worded: return SPARH_WORDED;
    case SiteKind::Listed: return SPARH_LISTED;
    case SiteKind::Said: return SPARH_SAID;
    case SiteKind::Drawing: return SPARH_DRAWING;
    case SiteKind::Drawn: return SPARH_DRAWN;
    default: return site.code == "depth" ? SPARH_TOO_DEEP : SPARH_FAULT;
  }
}

class ProgramPacker {
 public:
  ProgramPacker(Pool& pool, const Bundle& bundle, const runtime::Image& image)
      : pool_(pool), bundle_(bundle), program_(image.program), schema_(image.schema), shapes_(schema_.shapes.size()) {}

  // All that a preparation has.
  sparh_program machine() {
    return {.name = pool_.string(""),
            .ledger = program_.start(ir::Space::Ledger),
            .options = program_.start(ir::Space::Options),
            .transfer = program_.start(ir::Space::Transfer),
            .words = program_.start(ir::Space::Data),
            .set_up = schema_.set_up,
            .view = schema_.view,
            .chain = schema_.chain,
            .advice = schema_.advice,
            .stride = schema_.stride,
            .supposing = schema_.supposing,
            .sites = sites()};
  }

  sparh_program scenario(const Scenario& source) {
    const ir::Reflection& reflection = schema_.reflection;
    const ir::Entry& entry = schema_.entries.front();
    sparh_program packed = machine();
    packed.name = pool_.string(source.name);
    packed.start = entry.start;
    packed.finish = entry.finish;
    packed.result = entry.result;
    packed.result_shape = shape(entry.result_shape);
    packed.state_words = reflection.state_words;
    packed.streams = streams();
    packed.choices = pool_.list(schema_.options, [&](const ir::Option& option) {
      return sparh_option{pool_.name(option.name), shape(reflection.options[&option - schema_.options.data()]),
                          message(option.label)};
    });
    packed.policies = pool_.strings(schema_.policies);
    packed.usual_policies = pool_.list(source.usual_policies);
    packed.variables = stored(reflection.variables);
    packed.parameters = stored(reflection.parameters);
    packed.tables = pool_.list(reflection.tables, [&](const ir::Reflection::Table& table) {
      return sparh_table{shape(table.rows), stored(table.columns)};
    });
    packed.holders = pool_.list(reflection.holders, [&](const ir::Reflection::Holder& each) { return holder(each); });
    packed.rules = pool_.list(reflection.rules, [&](const ir::Reflection::Rule& rule) {
      return sparh_rule{pool_.string(rule.name), rule.entry, shape(rule.arguments), shape(rule.result),
                        rule.answers_in_memory ? 1 : 0};
    });
    std::vector<ir::Metric> metrics = schema_.metrics;
    std::erase_if(metrics, [](const ir::Metric& each) {
      return each.ledger < 0 && std::min(each.numerator, each.denominator) < 0;
    });
    packed.metrics = pool_.list(metrics, [&](const ir::Metric& each) { return metric(each); });
    return packed;
  }

 private:
  sparh_ref shape(int index) {
    if (index < 0) return 0;
    if (shapes_[index] != 0) return shapes_[index];
    const ir::Shape& form = schema_.shapes[index];
    const bool is_named =
        form.kind == ShapeKind::Named || form.kind == ShapeKind::Entity || form.kind == ShapeKind::Record;
    const sparh_shape packed{
        .kind = static_cast<int32_t>(form.kind),
        .name = pool_.name(is_named ? form.name : ""),
        .words = form.words,
        .capacity = form.capacity,
        .range = pool_.numbers({static_cast<int32_t>(form.low), static_cast<int32_t>(form.high)}).start,
        .is_map = form.is_map ? 1 : 0,
        .is_brief = form.defaults.empty() ? 0 : 1,
        .element = form.kind == ShapeKind::Record || form.parts.empty() ? 0 : shape(form.parts[0]),
        .parts = parts(form),
        .kinds =
            pool_.list(form.kinds, [&](const auto& kind) { return sparh_stored{0, shape(kind.second), kind.first}; })};
    return shapes_[index] = pool_.one(packed);
  }

  sparh_list parts(const ir::Shape& form) {
    if (form.kind == ShapeKind::Entity) {
      return pool_.list(form.holders, [&](const auto& variable) {
        return sparh_stored{pool_.name(variable.first), 0, variable.second};
      });
    }
    if (form.kind == ShapeKind::Record)
      return pool_.list(form.parts, [&](const int& part) { return field(form, &part - form.parts.data()); });
    return pool_.list(form.names, [&](const std::string& id) {
      const std::string title = form.titles.empty() ? "" : form.titles[&id - form.names.data()];
      if (!title.empty()) return pool_.name(id, [&](int language) { return schema_.dictionary.text(title, language); });
      return pool_.name(id, [&](int language) { return schema_.dictionary.member(form.name, id, language); });
    });
  }

  sparh_field field(const ir::Shape& record, size_t index) {
    return {pool_.string(record.names[index]), shape(record.parts[index]),
            record.defaults.empty() ? 0 : pool_.number(record.defaults[index]), pool_.number(record.fallbacks[index])};
  }

  sparh_list message(const ir::Template& pieces) {
    return pool_.list(pieces, [&](const ir::Piece& piece) {
      return sparh_piece{pool_.string(piece.text), shape(piece.shape), piece.hides_none ? 1 : 0};
    });
  }

  sparh_list stored(const std::vector<Stored>& all) {
    return pool_.list(
        all, [&](const Stored& each) { return sparh_stored{pool_.name(each.name), shape(each.shape), each.start}; });
  }

  sparh_ref site(const ir::Site& source) {
    sparh_site packed{.kind = kind_of(source), .number = source.number};
    if (packed.kind == SPARH_CHOICE) packed.number = source.stride;
    if (packed.kind == SPARH_SHOWN) packed.shape = shape(source.number);
    if (packed.kind == SPARH_LISTED) packed.text = pool_.string(source.code);
    if (source.kind == SiteKind::Fault) {
      packed.text = pool_.string(bundle_.file_of(source.span));
      packed.number = source.span.known() ? bundle_.game->sources.position(source.span).line : 0;
    }
    if ((packed.kind == SPARH_EMITTED || packed.kind == SPARH_DRAWING) && !source.subject.empty())
      packed.shape = shape(source.subject[0].shape);
    packed.message = message(packed.kind == SPARH_TOO_DEEP ? source.subject : source.text);
    return pool_.one(packed);
  }

  // Most checks have been proved needless. A stop, and a level of depth, are kept in memory by their sites.
  sparh_list sites() {
    const std::vector<bool> is_used = reported_sites(program_, schema_.sites.size());
    return pool_.list(schema_.sites, [&](const ir::Site& each) {
      const int32_t kind = kind_of(each);
      const bool is_in_memory = kind == SPARH_CHOICE || kind == SPARH_PAUSE || kind == SPARH_TOO_DEEP;
      return is_used[&each - schema_.sites.data()] || is_in_memory ? site(each) : 0;
    });
  }

  sparh_list streams() {
    std::vector<int32_t> halves;
    for (const uint64_t stream : runtime::stream_numbers(schema_))
      halves.insert(halves.end(), {static_cast<int32_t>(stream), static_cast<int32_t>(stream >> 32)});
    return pool_.numbers(halves);
  }

  sparh_holder holder(const ir::Reflection::Holder& source) {
    return {shape(source.entity),
            shape(source.traits),
            stored(source.fields),
            source.roster,
            source.is_listed ? 1 : 0,
            pool_.list(source.dense, [](const auto& trait) { return sparh_list{trait.first, trait.second}; }),
            source.slots,
            source.slot_capacity,
            source.slot_words};
  }

  sparh_metric metric(const ir::Metric& source) {
    const sparh_string name = pool_.string(source.name);
    if (source.numerator < 0) return {name, source.ledger, static_cast<int32_t>(source.scale), -1, 1};
    const ir::Metric& above = schema_.metrics[source.numerator];
    const ir::Metric& below = schema_.metrics[source.denominator];
    return {name, above.ledger, static_cast<int32_t>(above.scale), below.ledger, static_cast<int32_t>(below.scale)};
  }

  Pool& pool_;
  const Bundle& bundle_;
  const ir::Program& program_;
  const ir::Schema& schema_;
  std::vector<sparh_ref> shapes_;
};

}  // namespace

sparh_program pack_program(Pool& pool, const Bundle& bundle, const runtime::Image& image, const Scenario* scenario) {
  ProgramPacker packer(pool, bundle, image);
  return scenario != nullptr ? packer.scenario(*scenario) : packer.machine();
}

}  // namespace spar::ship

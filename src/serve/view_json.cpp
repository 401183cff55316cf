#include "serve/view_json.h"

namespace spar::serve {
namespace {

using report::Json;

Json gauge_json(const runtime::Gauge& gauge) {
  return {{"value", gauge.value}, {"low", gauge.low}, {"high", gauge.high}};
}

Json widgets_json(const std::vector<runtime::Widget>& widgets) {
  Json list = Json::array();
  for (const runtime::Widget& widget : widgets) {
    Json json{{"kind", kWidgetNames[static_cast<size_t>(widget.kind)]},
              {"tone", tone_name(widget.tone)},
              {"text", widget.text},
              {"detail", widget.detail},
              {"image", widget.image},
              {"subject", widget.subject},
              {"children", widgets_json(widget.children)}};
    if (widget.kind == WidgetKind::Bar || widget.kind == WidgetKind::Token) json["gauge"] = gauge_json(widget.gauge);
    if (widget.kind == WidgetKind::Grid || widget.kind == WidgetKind::Token)
      json.update({{"x", gauge_json(widget.x)}, {"y", gauge_json(widget.y)}});
    list.push_back(std::move(json));
  }
  return list;
}

}  // namespace

Json view_json(const runtime::Screen& screen) {
  Json offers = Json::array();
  for (const runtime::Offer& offer : screen.offers) {
    Json arguments = Json::array();
    for (const auto& [text, subject] : offer.arguments) arguments.push_back({{"text", text}, {"subject", subject}});
    offers.push_back({{"label", offer.label},
                      {"name", offer.name},
                      {"text", offer.text},
                      {"tone", tone_name(offer.tone)},
                      {"arguments", arguments},
                      {"preview", widgets_json(offer.preview)}});
  }
  return {{"widgets", widgets_json(screen.widgets)}, {"offers", offers}};
}

}  // namespace spar::serve

spar_layer(base LIBRARIES PkgConfig::utf8proc)
spar_layer(syntax USES base)
spar_layer(tables USES base LIBRARIES simdjson::simdjson nlohmann_json::nlohmann_json)
spar_layer(check USES syntax tables)

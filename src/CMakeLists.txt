spar_layer(base LIBRARIES PkgConfig::utf8proc)
spar_layer(syntax USES base)
spar_layer(tables USES base LIBRARIES simdjson::simdjson nlohmann_json::nlohmann_json)
spar_layer(check USES syntax tables)
spar_layer(ir USES base)
spar_layer(lower USES check ir)
spar_layer(runtime USES ir)
spar_layer(vm USES runtime)
spar_layer(emit USES ir)
spar_layer(native USES emit runtime LIBRARIES PkgConfig::xxhash ${CMAKE_DL_LIBS})
spar_layer(game USES lower vm native LIBRARIES Threads::Threads)
spar_layer(lab USES game)
spar_layer(report USES lab LIBRARIES nlohmann_json::nlohmann_json)
spar_layer(cli USES report)

set(prelude machine.h arithmetic.h dice.h bag.h)
list(TRANSFORM prelude PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ir/prelude/)
spar_embed(emit prelude.inc ${prelude})

# The VM goes from handler to handler by tail calls, which only an optimised build makes. A sanitizer's watch on
# locals would stop them, and the memory that matters is on the heap.
set_source_files_properties(vm/interpret.cpp PROPERTIES COMPILE_OPTIONS
  "-O2;-foptimize-sibling-calls;-fno-sanitize-address-use-after-scope;-fno-sanitize=null,alignment,object-size,pointer-overflow")

add_executable(spar cli/main.cpp)
target_compile_definitions(spar PRIVATE SPAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(spar PRIVATE spar_cli CLI11::CLI11)

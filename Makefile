# Each target installs what it needs. To run Spar itself, use ./spar.
.PHONY: test sanitize fuzz random-games lint format bench clean built

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

test: built
	@ctest --preset test -j $(JOBS)

built:
	@scripts/install build test
	@cmake --preset test --log-level=WARNING >/dev/null
	@cmake --build --preset test

sanitize:
	@scripts/install build test
	@cmake --preset sanitize --log-level=WARNING >/dev/null
	@cmake --build --preset sanitize
	@ctest --preset sanitize -j $(JOBS)

fuzz: random-games
	@scripts/fuzz

random-games: built
	@build/release/spar_random_games --seed $(or $(SEED),$$(date +%s)) --games $(or $(GAMES),1000) --keep build/random-games
	@build/release/spar_random_games --seed $(or $(SEED),$$(date +%s)) --games $(or $(GAMES),1000) --keep build/small-rules --small-rules

lint:
	@scripts/install build test lint
	@scripts/lint

format:
	@scripts/install lint
	@scripts/lint --fix

bench: built
	@scripts/install bench
	@build/release/spar_bench

clean:
	rm -rf build

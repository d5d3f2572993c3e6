# The front door. CMake does the building: see CMakePresets.json.

PRESET ?= release
FUZZ_SECONDS ?= 30
CORES := $(shell getconf _NPROCESSORS_ONLN)
SOURCES = $(shell find src tests bench examples -name '*.cpp' -o -name '*.hpp')

.PHONY: build demo test test-long fuzz races bench lint format clean configure

build: configure
	cmake --build --preset $(PRESET) --parallel $(CORES) --target unvex_program

configure:
	@scripts/setup.sh build
	@cmake --preset $(PRESET) --log-level=WARNING >/dev/null

demo: build
	build/unvex pc table build
	build/unvex pc chance IJLOSTZ 7
	build/unvex pc percent --field 'v115@9gD8DeF8CeG8BeH8CeC8JeAgH' --pattern '*p4' --failed-count 5
	build/unvex slither generate --size 7x12 --difficulty hard | build/unvex slither solve -
	echo 0 0 2 2 | build/unvex stones score - --format dots
	build/unvex hex play examples/hive.json --phrases examples/phrases.txt --width 8 \
		| build/unvex hex score examples/hive.json - --phrases examples/phrases.txt --split
	build/unvex elevator solve examples/elevator.txt

test: configure
	cmake --build --preset $(PRESET) --parallel $(CORES) --target unvex_tests
	ctest --preset $(PRESET)

# The exhaustive tests, which take minutes.
test-long: configure
	cmake --build --preset release --parallel $(CORES) --target unvex_tests
	build/tests/unvex_tests --gtest_also_run_disabled_tests --gtest_filter='*.DISABLED_*'

# Each reader for FUZZ_SECONDS, or only those of READERS. `build-fuzz/unvex-fuzz` lists them.
fuzz: build
	@scripts/setup.sh clang
	@cmake --preset fuzz --log-level=WARNING >/dev/null
	cmake --build --preset fuzz --parallel $(CORES) --target unvex_fuzz
	UNVEX_CACHE=build-fuzz/test-cache build/unvex pc table build
	tests/fuzz/run.sh build-fuzz $(FUZZ_SECONDS) $(READERS)

# The threaded verbs under ThreadSanitizer.
races: build
	@scripts/setup.sh clang
	@cmake --preset threads --log-level=WARNING >/dev/null
	cmake --build --preset threads --parallel $(CORES) --target unvex_program
	UNVEX_CACHE=build/test-cache build/unvex pc table build
	UNVEX_CACHE="$(CURDIR)/build/test-cache" tests/races.sh build-threads

# `make bench HYDRA=path/to/hydra` times that program too. BENCH takes other options: see `build/unvex-bench --help`.
bench: configure
	cmake --build --preset release --parallel $(CORES) --target unvex_bench
	build/unvex-bench $(if $(HYDRA),--hydra "$(HYDRA)") $(BENCH)

lint: configure
	@scripts/setup.sh lint
	clang-format-19 --dry-run --Werror $(SOURCES)
	shellcheck scripts/*.sh tests/*.sh tests/fuzz/*.sh .ci/run
	printf '%s\n' $(filter %.cpp,$(SOURCES)) | xargs -n 1 -P $(CORES) clang-tidy-19 -p build --quiet

format:
	@scripts/setup.sh lint
	@clang-format-19 -i $(SOURCES)

clean:
	rm -rf build build-debug build-fuzz build-threads

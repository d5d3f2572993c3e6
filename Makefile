# The front door. CMake does the building: see CMakePresets.json.

PRESET ?= release
CORES := $(shell getconf _NPROCESSORS_ONLN)
SOURCES = $(shell find src tests bench examples -name '*.cpp' -o -name '*.hpp')

.PHONY: build demo test test-long bench lint format clean configure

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

# `make bench HYDRA=path/to/hydra` times that program too. BENCH takes other options: see `build/unvex-bench --help`.
bench: configure
	cmake --build --preset release --parallel $(CORES) --target unvex_bench
	build/unvex-bench $(if $(HYDRA),--hydra "$(HYDRA)") $(BENCH)

lint: configure
	@scripts/setup.sh lint
	clang-format-19 --dry-run --Werror $(SOURCES)
	shellcheck scripts/*.sh .ci/run
	printf '%s\n' $(filter %.cpp,$(SOURCES)) | xargs -n 1 -P $(CORES) clang-tidy-19 -p build --quiet

format:
	@scripts/setup.sh lint
	@clang-format-19 -i $(SOURCES)

clean:
	rm -rf build build-debug

# A front for CMake. BUILD names the build folder; CMAKE_FLAGS adds to its configuration.
BUILD ?= build
CMAKE_FLAGS ?=
BIN := $(BUILD)/bin

.PHONY: all configure demo test bench rules style page-tools page-test page-style clean

all: configure
	cmake --build $(BUILD)

configure:
	@scripts/install-packages build $(PACKAGES)
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

demo: all
	@PATH="$(abspath $(BIN)):$$PATH" scripts/demo

test: PACKAGES = test
test: all
	cmake --build $(BUILD) --target d3map_tests
	ctest --test-dir $(BUILD) --output-on-failure --parallel $$(getconf _NPROCESSORS_ONLN)

# MAP=some.map measures that map instead of a generated one.
bench: PACKAGES = test bench browser
bench: all page-tools
	cmake --build $(BUILD) --target d3map_benchmarks
	tests/bench/run --build $(BUILD) $(if $(MAP),"$(MAP)")

rules: all
	$(BIN)/d3lint --explain all -o docs/rules.md

style: PACKAGES = test bench style
style: configure
	BUILD=$(BUILD) scripts/check-style

# d3report's page: its test in headless Chromium, and the linters for its HTML, CSS and JavaScript.
page-tools:
	@command -v npm >/dev/null || scripts/install-packages page
	@$(MAKE) -s tests/page/node_modules/.package-lock.json

tests/page/node_modules/.package-lock.json: tests/page/package-lock.json
	cd tests/page && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

page-test: PACKAGES = browser
page-test: configure page-tools
	cmake --build $(BUILD) --target d3report d3lint
	PATH="$(abspath $(BIN)):$$PATH" node --test tests/page/report.test.js

page-style: page-tools
	tests/page/lint

clean:
	rm -rf $(BUILD)

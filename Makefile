# A front for CMake. BUILD names the build folder; CMAKE_FLAGS adds to its configuration.
# UNITY=OFF compiles each file by itself: slower from scratch, quicker after an edit.
BUILD ?= build
CMAKE_FLAGS ?=
UNITY ?= ON
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BIN := $(BUILD)/bin

.PHONY: all configure demo test bench rules style page-tools page-test page-style install package test-package
.PHONY: configure-asan configure-tsan test-asan test-tsan fuzz workflow-style clean
.PHONY: configure-windows windows package-windows test-windows bench-windows

all: configure
	cmake --build $(BUILD) --parallel $(JOBS)

configure:
	@scripts/install-packages build $(PACKAGES)
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=$(UNITY) $(CMAKE_FLAGS)

demo: all
	@PATH="$(abspath $(BIN)):$$PATH" scripts/demo

test: PACKAGES = test
test: all
	cmake --build $(BUILD) --parallel $(JOBS) --target d3map_tests
	ctest --test-dir $(BUILD) --output-on-failure --parallel $(JOBS)

# MAP=some.map measures that map instead of a generated one.
bench: PACKAGES = test bench browser
bench: all page-tools
	cmake --build $(BUILD) --parallel $(JOBS) --target d3map_benchmarks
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
	cmake --build $(BUILD) --parallel $(JOBS) --target d3map_tools
	PATH="$(abspath $(BIN)):$$PATH" node --test tests/page/*.test.js

# The workflows here and those that d3lint --init writes. It needs actionlint, which conda-forge has and Debian has not.
workflow-style: all
	PATH="$(abspath $(BIN)):$$PATH" tests/action/lint

page-style: page-tools
	tests/page/lint

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

package: PACKAGES = package
package: all
	scripts/package $(BUILD)

test-package: package
	BUILD=$(BUILD) tests/package/run

# Cross-builds with mingw-w64 into $(BUILD)-windows. The tests and the benchmark run under Wine, beside the Linux build.
WINDOWS := $(BUILD)-windows
configure-windows:
	@scripts/install-packages build windows $(PACKAGES)
	@cmake -S . -B $(WINDOWS) -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=$(UNITY) \
	  -DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/cmake/windows/toolchain.cmake $(CMAKE_FLAGS)

windows: configure-windows
	cmake --build $(WINDOWS) --parallel $(JOBS)

package-windows: windows
	scripts/package-windows $(WINDOWS)

test-windows: PACKAGES = test wine
test-windows: all configure-windows
	cmake --build $(BUILD) --parallel $(JOBS) --target d3map_tests
	cmake --build $(WINDOWS) --parallel $(JOBS) --target all d3map_tests
	scripts/package-windows $(WINDOWS)
	BUILD=$(BUILD) tests/windows/with-wine tests/windows/run

bench-windows: PACKAGES = test wine
bench-windows: all windows
	BUILD=$(BUILD) tests/windows/with-wine tests/bench/run --build $(BUILD) --part windows $(if $(MAP),"$(MAP)")

# Builds with clang into $(BUILD)-asan, under AddressSanitizer and UndefinedBehaviorSanitizer, or into $(BUILD)-tsan.
SANITIZE_asan := address,undefined,float-cast-overflow,fuzzer-no-link
SANITIZE_tsan := thread
configure-asan configure-tsan: configure-%:
	@scripts/install-packages build test sanitizers
	@cmake -S . -B $(BUILD)-$* -G Ninja --log-level=WARNING -DCMAKE_UNITY_BUILD=$(UNITY) -DCMAKE_BUILD_TYPE=None \
	  -DCMAKE_CXX_COMPILER=clang++-19 $(CMAKE_FLAGS) \
	  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=$(SANITIZE_$*) -fno-sanitize-recover=all"

# ThreadSanitizer writes a file of its own as a program starts, which the test with a limit on file size forbids.
test-tsan: export GTEST_FILTER = -*KeepsTheOldOutput*
test-asan test-tsan: test-%: configure-%
	cmake --build $(BUILD)-$* --parallel $(JOBS) --target d3map_tests
	tests/sanitizers/run $(BUILD)-$* --parallel $(JOBS)

# Each target for FUZZ_SECONDS.
FUZZ_SECONDS ?= 300
fuzz: configure-asan
	cmake --build $(BUILD)-asan --parallel $(JOBS) --target fuzzer
	tests/fuzz/run $(BUILD)-asan $(FUZZ_SECONDS)

clean:
	rm -rf $(BUILD) $(BUILD)-asan $(BUILD)-tsan $(WINDOWS)

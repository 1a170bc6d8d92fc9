# For OpenBench: `make EXE=path EVALFILE=net` builds the engine alone, without the trainers.
# `make pgo` builds the same with profile-guided optimisation (PGO), and `make whole` the whole program.
# `make dist` and `make wheel` pack that, and `make site` makes the static site. docs/install.md has them.

EXE ?= touchmove
CARGO_TARGET_DIR ?= target
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
# It must be of rustc's own LLVM version, as the one from `rustup component add llvm-tools` is.
LLVM_PROFDATA ?= $(shell rustc --print target-libdir)/../bin/llvm-profdata

FOLDER = $(CARGO_TARGET_DIR)/engine
BUILT = "$(FOLDER)/release/touchmove$(SUFFIX)"
# Not in Cargo.toml, where it would also slow down the far larger build with the trainers.
LTO = --config profile.release.lto=true --config profile.release.package.touchmove.codegen-units=1
BUILD = EVALFILE="$(EVALFILE)" cargo build --release --locked --no-default-features $(LTO) --target-dir "$(FOLDER)"
COUNTS = $(abspath $(CARGO_TARGET_DIR))/counts

# Builds by the command $1 twice. In between, the commands $2 run the first build, whose counts guide the second.
# A sparse profile leaves out what never ran, such as the code for other CPUs, which would else be optimised for size.
define with-pgo
"$(LLVM_PROFDATA)" --version
rm -rf "$(COUNTS)"
RUSTFLAGS="$(RUSTFLAGS) -Cprofile-generate=$(COUNTS)" $1
$2
"$(LLVM_PROFDATA)" merge --sparse -o "$(COUNTS).profdata" "$(COUNTS)"
RUSTFLAGS="$(RUSTFLAGS) -Cprofile-use=$(COUNTS).profdata" $1
endef

WASM = wasm32-unknown-unknown
# A search needs more stack than the usual megabyte, and a browser is slow to copy a position by a call.
WASM_FLAGS = -Ctarget-feature=+simd128 -Clink-arg=-zstack-size=16777216 -Cllvm-args=-max-store-memcpy=32

HOST = $(shell rustc --print host-tuple)
TARGET ?= $(HOST)
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
ARCHIVE = touchmove-$(VERSION)-$(TARGET)
STAGE = $(CARGO_TARGET_DIR)/archives/$(ARCHIVE)
PROGRAM = touchmove$(if $(findstring windows,$(TARGET)),.exe)
WHOLE = $(CARGO_TARGET_DIR)/$(TARGET)/dist/$(PROGRAM)
BUILD_WHOLE = cargo build --locked --profile dist --target $(TARGET)
# The search, and the PGN reader with the forecast.
EXERCISE = "$(WHOLE)" bench && "$(WHOLE)" accuracy data --forecast --positions 500
# One that runs on this machine, to write the completions.
COMPLETER ?= $(if $(filter $(HOST),$(TARGET)),"$(STAGE)/$(PROGRAM)",cargo run --locked --quiet --)

.PHONY: all pgo whole dist wheel site
all:
	$(BUILD)
	$(BUILT) model eval
	cp $(BUILT) "$(EXE)$(SUFFIX)"

pgo: FOLDER = $(CARGO_TARGET_DIR)/pgo
pgo:
	$(call with-pgo,$(BUILD),$(BUILT) bench)
	cp $(BUILT) "$(EXE)$(SUFFIX)"

site:
	RUSTFLAGS="$(RUSTFLAGS) $(WASM_FLAGS)" cargo build --locked --package touchmove-wasm --profile wasm --target $(WASM)
	rm -rf "$(CARGO_TARGET_DIR)/site"
	cargo run --locked --package touchmove-wasm --example site -- \
		"$(CARGO_TARGET_DIR)/$(WASM)/wasm/touchmove_wasm.wasm" "$(CARGO_TARGET_DIR)/site"

# A program for another system cannot be run for its profile.
whole:
	$(if $(filter $(HOST),$(TARGET)),$(call with-pgo,$(BUILD_WHOLE),$(EXERCISE)),$(BUILD_WHOLE))

wheel: whole
	TOUCHMOVE_PROGRAM="$(abspath $(WHOLE))" maturin build --release --locked --target $(TARGET) --out "$(CARGO_TARGET_DIR)/wheels"

dist: whole
	rm -rf "$(STAGE)" "$(STAGE).zip"
	mkdir -p "$(STAGE)/completions" "$(STAGE)/data" "$(STAGE)/models"
	cp -R "$(WHOLE)" LICENSE README.md CHANGELOG.md docs "$(STAGE)"
	cp data/README.md "$(STAGE)/data" && cp models/README.md "$(STAGE)/models"
	for pair in bash:touchmove.bash zsh:_touchmove fish:touchmove.fish powershell:_touchmove.ps1 elvish:touchmove.elv; do \
		$(COMPLETER) completions $${pair%:*} > "$(STAGE)/completions/$${pair#*:}" || exit; done
	cd "$(STAGE)/.." && $(if $(findstring windows,$(TARGET)),python3 -m zipfile -c $(ARCHIVE).zip,tar -czf $(ARCHIVE).tar.gz) $(ARCHIVE)

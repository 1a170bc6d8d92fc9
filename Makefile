# For OpenBench: `make EXE=path EVALFILE=net` builds the engine alone, without the trainers, with link-time optimisation.
# `make pgo` builds the same twice, the second time guided by a profile of `bench`.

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
COUNTS = $(abspath $(FOLDER))/counts

.PHONY: all pgo
all:
	$(BUILD)
	$(BUILT) model eval
	cp $(BUILT) "$(EXE)$(SUFFIX)"

pgo: FOLDER = $(CARGO_TARGET_DIR)/pgo
pgo:
	"$(LLVM_PROFDATA)" --version
	rm -rf "$(COUNTS)"
	RUSTFLAGS="$(RUSTFLAGS) -Cprofile-generate=$(COUNTS)" $(BUILD)
	$(BUILT) bench
	"$(LLVM_PROFDATA)" merge -o "$(COUNTS).profdata" "$(COUNTS)"
	RUSTFLAGS="$(RUSTFLAGS) -Cprofile-use=$(COUNTS).profdata" $(BUILD)
	cp $(BUILT) "$(EXE)$(SUFFIX)"

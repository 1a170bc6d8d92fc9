# For OpenBench: `make EXE=path EVALFILE=net` builds the engine alone, without the trainers.

EXE ?= touchmove
CARGO_TARGET_DIR ?= target
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: all
all:
	EVALFILE="$(EVALFILE)" cargo build --release --locked --no-default-features --target-dir "$(CARGO_TARGET_DIR)/engine"
	"$(CARGO_TARGET_DIR)/engine/release/touchmove$(SUFFIX)" model eval
	cp "$(CARGO_TARGET_DIR)/engine/release/touchmove$(SUFFIX)" "$(EXE)$(SUFFIX)"

# `make fuzz` runs libFuzzer on every parser for FUZZ_SECONDS each; `make fuzz-npy` runs one. It needs clang.

FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/*_fuzz.c)))
FUZZ_NAMES := $(FUZZ_TARGETS:_fuzz=)
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_BUILD := $(BUILD)/fuzz
.PHONY: fuzz fuzzers

$(BUILD)/tests/fuzz/egraph_json_fuzz $(BUILD)/tests/fuzz/egraph_json_replay: $(BUILD)/cli/egraph/extract_json.o

$(patsubst %,$(BUILD)/tests/fuzz/%_fuzz,egraph_json profile rules spellings): $(BUILD)/tests/fuzz/mutate_text.o

$(BUILD)/tests/fuzz/%_fuzz: $(BUILD)/tests/fuzz/%_fuzz.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $(filter %.o,$^) $(LIBRARY) $(LIBS) $(MLIR_LIBS) -o $@

# The same target without libFuzzer, which `make test` runs on the seeds and on all that was ever found.
$(BUILD)/tests/fuzz/%_replay: $(BUILD)/tests/fuzz/%_fuzz.o $(BUILD)/tests/fuzz/replay.o $(LIBRARY)
	$(LINK) $(filter %.o,$^) $(LIBRARY) $(LIBS) $(MLIR_LIBS) -o $@

$(LIT_LOG): $(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/%_replay)

fuzzers:
	$(MAKE) $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/tests/fuzz/%) BUILD=$(FUZZ_BUILD) CC="$(FUZZ_CC)" \
	  CFLAGS="-O1 -gline-tables-only $(SANITIZERS) -fsanitize=fuzzer-no-link"

fuzz: $(FUZZ_NAMES:%=fuzz-%)

FUZZ_SEEDS_rules := rules tests/lit/egraph
FUZZ_SEEDS_egraph_json := tests/lit/extract/Inputs
fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	$(FUZZ_BUILD)/tests/fuzz/$*_fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=30 -verbosity=0 \
	  -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/corpus/$* tests/fuzz/$* $(FUZZ_SEEDS_$*)

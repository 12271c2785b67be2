# `make` builds build/packsat and build/packsat-egraph. It installs nothing.

BUILD ?= build
MLIR_PREFIX ?= $(patsubst %/bin/mlir-opt,%,$(realpath $(shell command -v mlir-opt-22)))

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
ALL_CPPFLAGS := -I. -I$(BUILD) -D_GNU_SOURCE -isystem $(MLIR_PREFIX)/include $(CPPFLAGS)
ALL_CFLAGS := -std=gnu17 -ffp-contract=off -fPIC $(WARNINGS) $(CFLAGS)
LIBS := -Wl,--as-needed -lsqlite3 -lxxhash -ljansson -lCbcSolver -lCbc -lClp -lm -ldl -lpthread
MLIR_LIBS := -L$(MLIR_PREFIX)/lib -Wl,-rpath,$(MLIR_PREFIX)/lib -lMLIRCAPIRegisterEverything \
  -lMLIRCAPILinalg -lMLIRCAPIIR -lMLIR -lLLVM-22 -lstdc++

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(addsuffix /*.c,$(1))))
LIBRARY := $(BUILD)/libpacksat.a
LIBRARY_OBJECTS := $(call objects,base ir egraph kernels extract mlir rules cost store pipeline)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))

.PHONY: all unit clean
.SECONDARY:
all: $(BUILD)/packsat $(BUILD)/packsat-egraph

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(LIBRARY): $(LIBRARY_OBJECTS)
	$(RM) $@ && $(AR) qcs $@ $^

$(BUILD)/packsat: $(call objects,cli cli/packsat) $(LIBRARY)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ $(LIBS) $(MLIR_LIBS) -o $@

$(BUILD)/packsat-egraph: $(call objects,cli cli/egraph) $(LIBRARY)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/tests/support.a: $(call objects,tests/support)
	@mkdir -p $(@D)
	$(RM) $@ && $(AR) qcs $@ $^

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(BUILD)/tests/unit/main.o $(BUILD)/tests/support.a $(LIBRARY)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs check) $(LIBS) $(MLIR_LIBS) -o $@

unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

clean:
	$(RM) -r $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)

# `make` builds build/packsat and build/packsat-egraph. It installs nothing.

BUILD ?= build
MLIR_PREFIX ?= $(patsubst %/bin/mlir-opt,%,$(realpath $(shell command -v mlir-opt-22)))
MLIR_PREFIX := $(MLIR_PREFIX)
# Debian's own interpreter is the one that sees its python3-numpy.
PYTHON ?= /usr/bin/python3

CFLAGS ?= -O2 -g
WERROR ?= -Werror
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 $(WERROR)
ALL_CPPFLAGS := -I. -D_GNU_SOURCE -isystem $(MLIR_PREFIX)/include $(CPPFLAGS)
ALL_CFLAGS := -std=gnu17 -ffp-contract=off -fPIC -fno-semantic-interposition $(WARNINGS) $(CFLAGS)
LIBS := -Wl,--as-needed -lsqlite3 -lxxhash -ljansson -lm -ldl -lpthread
MLIR_LIBS := -L$(MLIR_PREFIX)/lib -Wl,-rpath,$(MLIR_PREFIX)/lib -lMLIRCAPIRegisterEverything \
  -lMLIRCAPILinalg -lMLIRCAPIIR -lMLIR -lLLVM-22 -lstdc++
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(addsuffix /*.c,$(1))))
LIBRARY_FOLDERS := base ir egraph kernels extract mlir rules cost store pipeline
LIBRARY := $(BUILD)/libpacksat.a
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_FOLDERS))
PROGRAMS := $(BUILD)/packsat $(BUILD)/packsat-egraph

.PHONY: all rules-page demo clean
.SECONDARY:
.DELETE_ON_ERROR:
all: $(PROGRAMS)

# The compiler does not see the files that EMBED_TEXT (base/embed.h) names, so they are added to its list.
$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c $< -o $@
	@sed -n 's|^EMBED_TEXT(.*"\(.*\)");.*|$@: \1\n\1:|p' $< >> $(@:.o=.d)

$(call objects,mlir): | $(MLIR_PREFIX)/include/mlir-c/IR.h
$(MLIR_PREFIX)/include/mlir-c/IR.h:
	$(error MLIR 22 not found: install libmlir-22-dev and mlir-22-tools (./bootstrap does), or set MLIR_PREFIX)

# A folder changes when a file leaves it, and the file's object must then leave the archive.
$(LIBRARY): $(LIBRARY_OBJECTS) $(wildcard $(addsuffix /.,$(LIBRARY_FOLDERS)))
	@$(RM) $@ && $(AR) qcs $@ $(LIBRARY_OBJECTS)

$(BUILD)/packsat: $(call objects,cli cli/packsat) $(LIBRARY)
	$(LINK) $^ $(LIBS) $(MLIR_LIBS) -o $@

$(BUILD)/packsat-egraph: $(call objects,cli cli/egraph) $(LIBRARY)
	$(LINK) $^ $(LIBS) -o $@

$(BUILD)/bench/extract_networks: $(BUILD)/bench/extract_networks.o $(BUILD)/tests/support/extract_network.o $(LIBRARY)
	$(LINK) $^ $(LIBS) -o $@

demo: $(BUILD)/packsat
	@$(PYTHON) corpus/demo.py $< $(BUILD)/demo

rules-page: $(BUILD)/packsat
	sed -i '/^## Reference$$/q' docs/rules.md && $< rules --markdown >> docs/rules.md

clean:
	$(RM) -r $(BUILD)

include tests/tests.mk tests/fuzz/fuzz.mk bench/peers/peers.mk
include bench/cost/cost.mk bench/kernels/kernels.mk bench/models.mk bench/batch.mk packaging/packaging.mk

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)

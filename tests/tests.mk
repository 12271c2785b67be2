# Tests and linters.

.PHONY: test unit lit sanitize coverage mutants conformance lint lint-layout lint-scripts format FORCE

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
UNIT_LOGS := $(UNIT_TESTS:=.log)
LIT_LOG := $(BUILD)/tests/lit.log

$(BUILD)/tests/support.a: $(call objects,tests/support cli)
	@mkdir -p $(@D)
	@$(RM) $@ && $(AR) qcs $@ $^

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(BUILD)/tests/unit/main.o $(BUILD)/tests/support.a $(LIBRARY)
	$(LINK) $^ $(LIBS) $(MLIR_LIBS) $(shell pkg-config --libs check) -o $@

# A failure is recorded in the log, so that every test runs and totals.awk gives the verdict.
logged = { $(1) || echo "EXITED $$?: $(2)"; } > $@ 2>&1; cat $@

$(UNIT_LOGS): %.log: % FORCE
	@$(call logged,XDG_CACHE_HOME="$(abspath $*.cache)" $<,$<); $(RM) -r $*.cache

$(LIT_LOG): $(PROGRAMS) FORCE
	@mkdir -p $(@D)
	@$(call logged,$(MLIR_PREFIX)/bin/lit -sv --no-progress-bar -Dbuild=$(BUILD) -Dmlir=$(MLIR_PREFIX) \
	  -Dpython=$(PYTHON) $(LIT_ARGS) tests/lit,lit)

# The command tests often wait, for the disk or for a turn to time kernels, so they start first.
test: $(LIT_LOG) $(UNIT_LOGS)
unit: $(UNIT_LOGS)
lit: $(LIT_LOG)
test unit lit:
	@awk -f tests/totals.awk $^

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# A report aborts, so that a test which expects an error exit still fails.
sanitize:
	ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1 \
	  $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS="-O1 -g1 $(SANITIZERS)"

COVERED_FOLDERS := egraph rules extract store
COVERAGE := $(BUILD)/coverage

# Counts add up from run to run, so the old ones go first.
coverage:
	@mkdir -p $(COVERAGE) && find $(COVERAGE) -name '*.gcda' -delete
	$(MAKE) test BUILD=$(COVERAGE) CFLAGS="-Og --coverage"
	@gcov --stdout $(patsubst $(BUILD)/%,$(COVERAGE)/%,$(call objects,$(COVERED_FOLDERS))) > $(COVERAGE)/lines.txt
	@awk -v folders="$(COVERED_FOLDERS)" -v least=90 -f tests/coverage.awk $(COVERAGE)/lines.txt

mutants: $(BUILD)/tests/unit/rules_test
	MAKEFLAGS= CC="$(CC)" $(PYTHON) tests/mutants.py $(BUILD) $(ARGS)

conformance: $(PROGRAMS)
	$(if $(SHARED),,$(error name the folder of material, as in `make conformance SHARED=../shared`))
	$(PYTHON) tests/conformance/conformance.py --shared "$(SHARED)" --build $(BUILD) $(ARGS)

RUFF ?= ruff
sources = $(sort $(shell find $(wildcard $(LIBRARY_FOLDERS) cli tests bench corpus examples packaging) \
  -name '$(1)' -not -name 'lit.*' -not -path '*/Inputs/*'))
C_SOURCES := $(call sources,*.c)
C_FILES = $(C_SOURCES) $(call sources,*.h)

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	clang-tidy --quiet $< -- $(ALL_CPPFLAGS) -std=gnu17 $(WARNINGS) -fno-caret-diagnostics
	@touch $@

lint: lint-layout lint-scripts $(patsubst %.c,$(BUILD)/%.tidy,$(C_SOURCES))

lint-layout:
	@clang-format --dry-run --Werror $(C_FILES)
	$(PYTHON) tests/lint/includes.py

lint-scripts:
	$(RUFF) check --quiet
	$(RUFF) format --quiet --diff
	mypy $(call sources,*.py)
	shellcheck bootstrap packaging/packsat-spread .ci/run $(call sources,*.sh)

format:
	@clang-format -i $(C_FILES)
	$(RUFF) format --quiet

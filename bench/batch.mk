# `make bench-batch` times a batch of 1,000 models, then disturbs small ones in every way.

.PHONY: bench-batch
bench-batch: export PATH := $(abspath $(BUILD)):$(PATH)
bench-batch: $(BUILD)/packsat
	$(PYTHON) bench/batch.py speed --models 1000
	$(PYTHON) bench/batch.py kills --count 200
	$(PYTHON) bench/batch.py writes --models 2
	$(PYTHON) bench/batch.py writers --models 48

# `make bench-saved MODELS="a.mlir b.mlir"` times the saving and loading of their e-graphs.
.PHONY: bench-saved
$(BUILD)/bench/saved_search: $(BUILD)/bench/saved_search.o $(LIBRARY)
	$(LINK) $^ $(LIBS) $(MLIR_LIBS) -o $@

bench-saved: $(BUILD)/bench/saved_search
	$< $<.db tests/lit/tune/Inputs/format-1.json $(MODELS)

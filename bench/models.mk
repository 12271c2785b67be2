# `make bench-models` times whole models; with SHARED=FOLDER, the conformance suite's beside greedy's passes.
# `make bench` runs the benchmarks of kernels, costs and models one after another.

.PHONY: bench bench-models
bench-models: $(BUILD)/packsat
	$(PYTHON) bench/models.py --packsat $< $(if $(SHARED),--shared "$(SHARED)") $(ARGS)

bench:
	$(MAKE) bench-kernels
	$(MAKE) bench-cost
	$(MAKE) bench-models

.PHONY: bench-commands
bench-commands: $(PROGRAMS)
	$(PYTHON) bench/commands.py --build $(BUILD) $(ARGS)

# `make bench-kernels` times generated kernels beside the hardware's limits and, if their headers are
# installed (libdnnl-dev, libopenblas-dev), beside oneDNN and OpenBLAS.

.PHONY: bench-kernels
$(BUILD)/bench/kernels/%: $(BUILD)/bench/kernels/%.o $(BUILD)/tests/support.a $(LIBRARY)
	$(LINK) $^ $(LIBS) $(RIVAL_LIBS) -o $@
$(BUILD)/bench/kernels/rivals: RIVAL_LIBS := -ldnnl -lopenblas

RIVALS = $(if $(shell $(CC) -E -include dnnl.h -include cblas.h - </dev/null >/dev/null 2>&1 && echo found),$(BUILD)/bench/kernels/rivals)

bench-kernels: $(BUILD)/bench/kernels/speed
	$<
	$(if $(RIVALS),$(MAKE) $(RIVALS) && env -u OPENBLAS_CORETYPE OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(RIVALS))

# `make bench-kernels` times generated kernels beside the hardware's limits and, if their headers are
# installed (libdnnl-dev, libopenblas-dev), beside oneDNN and OpenBLAS.

.PHONY: bench-kernels
$(BUILD)/bench/kernels/%: $(BUILD)/bench/kernels/%.o $(BUILD)/tests/support.a $(LIBRARY)
	$(LINK) $^ $(LIBS) $(RIVAL_LIBS) -o $@
$(BUILD)/bench/kernels/rivals: RIVAL_LIBS = $(shell $(CC) -E -include dnnl.h -include openblas_config.h \
  -x c /dev/null >/dev/null 2>&1 && echo -ldnnl -lopenblas)

bench-kernels: $(BUILD)/bench/kernels/speed $(BUILD)/bench/kernels/rivals
	$(BUILD)/bench/kernels/speed
	env -u OPENBLAS_CORETYPE OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BUILD)/bench/kernels/rivals

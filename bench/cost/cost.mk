# `make bench-cost` measures the database, the cost model's error and its choice of tiles.

.PHONY: bench-cost
$(BUILD)/bench/cost/%: $(BUILD)/bench/cost/%.o $(BUILD)/tests/support.a $(LIBRARY)
	$(LINK) $^ $(LIBS) -o $@

bench-cost: $(BUILD)/packsat $(BUILD)/bench/cost/store $(BUILD)/bench/cost/tiles
	$(RM) $(BUILD)/bench/cost/*.db
	$(BUILD)/bench/cost/store $(BUILD)/bench/cost/store.db
	$(BUILD)/packsat tune --db $(BUILD)/bench/cost/tuned.db --plot $(BUILD)/bench/cost/error.svg
	$(BUILD)/bench/cost/tiles $(BUILD)/bench/cost/tuned.db

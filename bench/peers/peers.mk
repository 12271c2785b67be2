# `make bench-peers` compares packsat with IREE and ONNX Runtime; `make check-peers` runs the commands of
# docs/models.md. Both first install the tools of corpus/requirements.txt, which nothing else needs.

PEERS ?= $(BUILD)/peers
PEERS_VENV ?= $(PEERS)/venv
PEERS_PATH = PATH="$(abspath $(BUILD)):$(abspath $(PEERS_VENV))/bin:$$PATH"

.PHONY: peers-tools bench-peers check-peers
peers-tools: $(PEERS_VENV)/requirements.txt

# uv installs in a fraction of pip's time. Triton is a gigabyte that only compiles for GPUs.
$(PEERS_VENV)/requirements.txt: corpus/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet uv==0.14.0
	echo triton >$(@D)/excluded.txt
	$(@D)/bin/uv pip install --quiet --no-cache --python $(@D) --requirement $< --excludes $(@D)/excluded.txt
	cp $< $@

bench-peers: $(BUILD)/packsat peers-tools
	$(PEERS_PATH) python bench/peers/peers.py --folder $(PEERS)/models $(if $(SHARED),--shared "$(SHARED)") $(ARGS)

check-peers: $(BUILD)/packsat peers-tools
	$(PEERS_PATH) tests/walk.sh docs/models.md

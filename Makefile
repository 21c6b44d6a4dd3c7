PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
# The benchmarks read real corpora; CONFIG names an overlay that says where they are.
OVERLAY := $(if $(CONFIG),--configfile $(CONFIG))

.PHONY: install demo test lint format bench

install: .venv/installed

demo: .venv/installed
	$(BIN)/snakemake all --cores $(CORES) --configfile workflow/presets/demo.yaml
	@echo "Open results/index.html"

test: .venv/installed-dev
	$(BIN)/pytest -q

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

format: .venv/installed-dev
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile workflow/rules

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ONLY) $(OVERLAY)

.venv/installed: envs/requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement envs/requirements.txt --editable .
	touch $@

.venv/installed-dev: envs/requirements-dev.txt .venv/installed
	$(BIN)/pip install --quiet --requirement envs/requirements-dev.txt
	touch $@

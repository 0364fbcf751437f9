# `make demo` and `make test` install all that they need under .venv.
PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv
INSTALLED := .venv/.installed

unexport PYTHONDONTWRITEBYTECODE # Or each process that a test starts would compile the project again.

.DEFAULT_GOAL := help
.PHONY: help install demo eval test test-packaging lint format stubs reference promises dist lock

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 16

install: $(INSTALLED) ## Install the project and its tools into .venv

$(UV):
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

$(INSTALLED): pyproject.toml requirements/dev.txt | $(UV)
	$(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --requirements requirements/dev.txt --editable .
	@touch $@

demo: $(INSTALLED) ## Run the whole dry run, and make shortlist.html from the examples
	@$(BIN)/missionmatch demo
	@$(BIN)/missionmatch score examples/posting.pdf examples/resumes -o shortlist.html

eval: $(INSTALLED) ## Run the benchmark
	@$(BIN)/missionmatch eval --allow-documented

# Each worker starts a stack of its own, so more than a few would gain little.
test: lint ## Run the checks, and the tests that need neither containers nor a fresh install
	$(BIN)/pytest -m "not containers and not kubernetes and not packaging" --numprocesses auto --maxprocesses 4 --dist loadfile
	@echo "Left out: make test-packaging (fresh installs), make test-kubernetes (the chart) and make test-containers (needs Docker)."

test-packaging: $(INSTALLED) ## Install the wheel, a git URL and the oldest dependencies afresh, and use them
	$(BIN)/pytest -m packaging --numprocesses 2 tests/packaging

lint: $(INSTALLED) ## Check style, types and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED) ## Format the code
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .

stubs: $(INSTALLED) ## Generate the Python stubs from the protos
	$(BIN)/python tools/stubs.py

reference: $(INSTALLED) ## Generate docs/reference from the protos, the commands and the settings
	$(BIN)/python -m tools.reference

promises: stubs reference ## Record what an unreleased version promises: protos, replies, names and stored data
	$(BIN)/python -m tests.contract.record

dist: | $(UV) ## Build the source archive and the wheel into dist/
	$(UV) build --quiet --python $(BIN)/python

lock: | $(UV) ## Pin the dependencies; UPGRADE=--upgrade moves the pins
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate $(UPGRADE) \
		pyproject.toml --group dev --output-file requirements/dev.txt
	for image in scoring eval sampler eeo console; do \
		$(UV) pip compile --quiet --python-version 3.11 --python-platform linux --no-header --no-annotate \
			--generate-hashes --constraints requirements/dev.txt --group $$image \
			--output-file requirements/$$image.txt || exit; \
	done

include $(wildcard make/*.mk)

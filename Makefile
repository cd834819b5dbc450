PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# Third-party pages and conformance tests. Tests that need them are skipped where there is no such folder.
export SEMDOM_DATA ?= $(abspath ../shared/data)

# The tests and the trainers need the bindings that wheels leave out.
export MATURIN_PEP517_ARGS := --features dev

SOURCES := .cargo/config.toml Cargo.toml Cargo.lock $(shell find rust -type f -not -path '*/target/*' -not -path 'rust/fuzz/*')

.PHONY: demo test test-python test-rust build clean

demo: build
	$(BIN)/semdom convert corpus/pages/pricing.html --intent "find pricing"

# Side by side, because most of a release build runs on one core.
test: | $(BIN)/python
	$(MAKE) --jobs 2 --no-print-directory test-python test-rust

test-python: $(VENV)/dev
	$(MAKE) --no-print-directory build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

test-rust: | $(BIN)/python
	cargo fmt --check
	PYO3_PYTHON=$(abspath $(BIN)/python) cargo clippy --locked --quiet --all-targets --all-features -- -D warnings
	cargo test --locked --quiet -p semdom-core --features dev -- $$([ -d "$$SEMDOM_DATA" ] && echo --include-ignored)

# A release build, installed so that edits to the Python files take effect at once. pip compiles no bytecode for such
# an install, and under PYTHONDONTWRITEBYTECODE every command and worker would compile the package again.
build: $(VENV)/built
	$(BIN)/python -m compileall -q python

$(VENV)/built: pyproject.toml $(SOURCES) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# This builds too, so that `make test` builds once.
$(VENV)/dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/built

# The pip that comes with Python 3.11 takes a minute longer to choose the dependencies.
$(BIN)/python:
	$(PYTHON) -m venv --upgrade-deps $(VENV)

clean:
	rm -rf $(VENV) target dist python/semdom/_core.*so

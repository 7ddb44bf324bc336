PYTHON ?= python3
BIN := .venv/bin

.PHONY: run setup demo test check bench bench-load bench-soak bench-rush bench-daily bench-club faults

run: .venv/has-demo
	$(BIN)/kamon run --or-demo

setup: .venv/has-demo
	$(BIN)/kamon setup

demo: .venv/has-demo
	$(BIN)/kamon demo

test: .venv/has-dev
	$(BIN)/pytest -n auto

check: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m benchmarks

bench-load: .venv/has-dev
	@$(BIN)/python -m benchmarks.load

bench-soak: .venv/has-dev
	@$(BIN)/python -m benchmarks.load.soak

bench-rush: .venv/has-dev
	@$(BIN)/python -m benchmarks.load.rush

bench-daily: .venv/has-dev
	@$(BIN)/python -m benchmarks.load.daily

bench-club: .venv/has-dev
	@$(BIN)/python -m benchmarks.club

faults: .venv/has-dev
	@$(BIN)/python -m benchmarks.load.faults

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Kamon needs Python 3.11 or newer. Try: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt $(wildcard bot/locales/*/LC_MESSAGES/*.po) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	touch $@

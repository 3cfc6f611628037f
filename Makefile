PYTHON ?= python3
BIN := .venv/bin
# Runs a command and shows its output only if it fails.
QUIETLY := sh -c 'said=$$("$$@" 2>&1) || { status=$$?; printf "%s\n" "$$said" >&2; exit $$status; }' quietly
PIP := $(QUIETLY) $(BIN)/python -m pip install --quiet --disable-pip-version-check
HEADERS := $(shell find core -name '*.pxd')

.PHONY: play test check bench build

play: build
	@$(BIN)/bozo

test: .venv/.tools build
	$(BIN)/pytest -n auto --dist worksteal

check: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.tools build
	$(BIN)/python -m tests.benchmarks $(ARGS)

build: .venv/.built

.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Bozo needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12"; exit 1; }
	@echo "Installing into .venv..."
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip >/dev/null
	@$(PIP) --upgrade "pip>=25.1"
	@$(PIP) --group build
	@BOZO_INTERPRETED=1 $(PIP) --no-build-isolation --editable .
	@touch $@

# Rebuilt on every edit, because a stale extension would hide the edited module.
.venv/.built: .venv/.installed setup.py $(HEADERS) $(HEADERS:.pxd=.py)
	@echo "Compiling the solver, which can take a minute..."
	@$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

.venv/.tools: .venv/.installed
	@echo "Installing the tools for tests and checks..."
	@$(PIP) --group dev
	@touch $@

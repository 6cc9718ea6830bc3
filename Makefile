PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
HAS_TOKEN := import dotenv, os, sys; dotenv.load_dotenv(".env"); sys.exit(not os.getenv("DISCORD_TOKEN", "").strip())

.PHONY: run test bench playtest requirements

# On Discord when there is a token, and at the practice table when there is none.
run: .venv/has-practice
	@if $(BIN)/python -c '$(HAS_TOKEN)'; then exec $(BIN)/python bot.py; else exec $(BIN)/python bot.py practice; fi

test: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2

# Every benchmark, or some: make bench ONLY="dice"
bench: .venv/has-dev
	$(BIN)/python -m benchmarks $(ONLY)

# The bot against three plain players and against itself, in every game and scenario.
playtest: .venv/has-dev
	$(BIN)/python -m benchmarks playtest

# Keeps each pin that pyproject.toml still allows. To move them all on, delete requirements.txt first.
requirements: | $(BIN)/pip
	$(PIP) uv
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
		--no-emit-package pip --custom-compile-command "make requirements" --output-file requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Umpire needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-practice .venv/has-dev: .venv/has-%: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing into .venv. This is needed once."
	$(PIP) --requirement requirements.txt --editable ".[$*]"
	@touch $@ .venv/has-practice

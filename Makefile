PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/graphwsd setup
	$(BIN)/graphwsd tag docs/examples/sample.txt

test: .venv/installed-test
	$(BIN)/pytest $(ARGS)

# mypy and import-linter cannot follow the mapping of loaders/ and cypher/ in place, so they read an installed copy.
lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build
	$(BIN)/pip install --quiet --no-deps --no-compile --target build/site .
	cd build/site && ../../$(BIN)/lint-imports ../../pyproject.toml --no-cache
	cd build/site && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache -p graphwsd

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/installed-test: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e ".[test]"
	touch $@ .venv/installed

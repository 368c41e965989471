PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo test:
	$(PYTHON) tasks.py $@ $(ARGS)

# mypy and import-linter cannot follow the mapping of loaders/ and cypher/ in place, so they read an installed copy.
lint:
	$(PYTHON) tasks.py install test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build
	$(BIN)/pip install --quiet --no-deps --no-compile --target build/site .
	cp -r fitting build/site
	cd build/site && ../../$(BIN)/lint-imports ../../pyproject.toml --no-cache
	cd build/site && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache -p graphwsd -p fitting

PYTHON ?= python3
BIN := .venv/bin
# The pinned versions have wheels up to Python 3.14. A later Python would spend many minutes
# compiling them, so it takes the newest wheels there are, and shows what it is doing.
PINS = $(shell $(BIN)/python -c 'import sys; print("--quiet -c constraints.txt" if sys.version_info < (3, 15) else "--prefer-binary")')
INSTALL = $(BIN)/python -m pip install --disable-pip-version-check $(PINS)
COMPILE := $(BIN)/python -m compileall -q protocol engine clients bots parlour
# `make serve` serves browsers too: on a free port if the server picks one, unless ARGS names the port.
WEB = $(if $(findstring --web,$(ARGS)),,--web $(if $(findstring --port 0,$(ARGS)),0,4080))
# The test tools are compiled only as they are used, since most of them never are.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve play install dev test test-slow lint bench compiled ready-to-test

serve: install
	@exec $(BIN)/parlour serve $(WEB) $(ARGS)

play: install
	@exec $(BIN)/parlour play $(ARGS)

test: ready-to-test
	$(BIN)/pytest -n auto --dist worksteal -m 'not slow' $(ARGS)

# What would take `make test` past five minutes, and the lobby's tests again on PostgreSQL.
test-slow: ready-to-test
	$(BIN)/pytest -n auto --dist worksteal -m slow $(ARGS)
	PARLOUR_TEST_STORE=postgres $(BIN)/pytest -n auto --dist worksteal tests/engine/lobby tests/engine/store

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples/games/*.py
	$(BIN)/lint-imports

bench: dev
	-cd benchmarks/peers && npm install --no-package-lock --no-audit --no-fund --loglevel=error
	$(BIN)/python -m benchmarks.load $(ARGS)

# Each of the tests' many houses would otherwise compile the experts' searches for itself.
WARM_UP = import sys; from parlour.installed_games import installed_games as games; \
	[games()[name].bot("expert").warm_up() for name in sys.argv[1:]]
WARM_BATCH = import sys; from parlour import envs; name, observer = sys.argv[1:]; \
	games = envs.batch(name, 1, observer=observer); games.reset(); games.step(games.random_actions())
compiled: install
	@printf '%s\n' hearts 'cribbage pairs' 'gambler chessguess' | xargs -L1 -P3 $(BIN)/python -c '$(WARM_UP)'
	@printf '%s\n' 'hearts standard' 'cribbage standard' 'hearts policy' | xargs -L1 -P2 $(BIN)/python -c '$(WARM_BATCH)'

ready-to-test:
	@$(MAKE) --no-print-directory -j2 dev compiled BYTECODE=--no-compile

install: .venv/installed
dev: .venv/installed-dev

.venv/created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Parlour needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/installed: pyproject.toml constraints.txt .venv/created
	@echo "Installing Parlour into .venv (first time only)..."
	@$(INSTALL) $(BYTECODE) -e .
	@$(COMPILE)
	@touch $@

# Parlour itself is not installed again, since `compiled` may be running it meanwhile.
EXTRAS = import tomllib; extras = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]; \
	print(*(each for extra in extras.values() for each in extra if not each.startswith("parlour[")), sep="\n")
.venv/installed-dev: .venv/installed
	@echo "Installing the extras and the test tools into .venv (first time only)..."
	@$(BIN)/python -c '$(EXTRAS)' > .venv/extras.txt
	@$(INSTALL) --no-compile -r .venv/extras.txt
	@touch $@

# Each target installs what it needs into $(VENV), at the versions in constraints.txt.
PYTHON ?= python3
VENV ?= .venv
COURSE ?= my-course
JOBS ?= auto
BIN = $(VENV)/bin

.PHONY: help lab test book lint dev pins

help:
	@echo "make lab    open the course in JupyterLab; your work is kept in $(COURSE)/"
	@echo "make test   run the tests and every notebook"
	@echo "make book   build the site into book/_build/html (needs npm)"
	@echo "make lint   run ruff and mypy"
	@echo "make dev    install everything that an author needs"
	@echo "make pins   bring constraints.txt into line with pyproject.toml"

lab: $(VENV)/.has-course
	"$(BIN)/rasterlib" lab "$(COURSE)" $(ARGS)

# Bytecode and kernels compile first, or each worker would compile them all.
# A notebook's cells share a worker.
test: $(VENV)/.has-test
	"$(BIN)/python" -m compileall -q rasterlib
	"$(BIN)/python" -m rasterlib.course.warmup
	"$(BIN)/python" -m pytest --nbval-lax --nbval-current-env --nbval-cell-timeout 300 \
		-n $(JOBS) --maxprocesses 8 --dist loadscope $(ARGS)

book: $(VENV)/.has-book
	"$(BIN)/python" -m book $(ARGS)

lint: dev
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

dev: $(VENV)/.has-test $(VENV)/.has-book $(VENV)/.has-dev

# Pins that still fit are kept; ARGS=--upgrade moves them all.
pins: $(VENV)/pyvenv.cfg
	test -x "$(BIN)/uv" || "$(BIN)/python" -m pip install --quiet uv
	"$(BIN)/uv" pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make pins" --output-file constraints.txt $(ARGS)

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("rasterlib needs Python 3.11 or later, not %d.%d. Try: make PYTHON=python3.12 ..." % sys.version_info[:2])'
	$(PYTHON) -m venv "$(VENV)" || { rm -f "$@"; exit 1; }

INSTALL = "$(BIN)/python" -m pip install --disable-pip-version-check --constraint constraints.txt

$(VENV)/.has-course: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) --editable .
	@touch "$@"

$(VENV)/.has-%: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) --editable ".[$*]"
	@touch "$@" "$(VENV)/.has-course"

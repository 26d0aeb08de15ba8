# Every target builds what it needs under .dev/, from environment.yml.
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
ENV ?= $(CURDIR)/.dev/env
CORE_ENV ?= $(CURDIR)/.dev/core-env
# Activation turns PROJ_NETWORK on, which makes transforms fail offline: turn it off afterwards.
RUN = "$(CONDA)" run $(if $(filter conda,$(notdir $(CONDA))),--no-capture-output) -p "$(ENV)" \
	env PROJ_NETWORK=OFF QT_QPA_PLATFORM=offscreen \
	QGIS_PLUGINPATH="$(CURDIR)/.dev/plugins" QGIS_CUSTOM_CONFIG_PATH="$(CURDIR)/.dev/profile"

ALL_TESTS = tests --doctest-modules --pyargs wildfire_grid_risk.core wildfire_grid_risk.processing_algorithms

VERSION = $(shell sed -n "s/^version=//p" metadata.txt)
ZIP = dist/wildfire_grid_risk-$(VERSION).zip

.PHONY: setup demo test test-core lint package reference translations bench

setup: .dev/ready

.dev/ready: environment.yml
	$(if $(CONDA),,$(error Install micromamba, mamba or conda and put it on PATH))
	mkdir -p .dev/plugins
	ln -sfn ../.. .dev/plugins/wildfire_grid_risk
	rm -rf .dev/env .dev/profile
	test -d "$(ENV)" || "$(CONDA)" env create --yes --quiet -p "$(ENV)" -f environment.yml
	$(RUN) qgis_process plugins enable wildfire_grid_risk > /dev/null
	touch $@

demo: setup
	mkdir -p demo
	$(RUN) qgis_process run gridrisk:sampledata -- OUTPUT=demo/sample
	$(RUN) qgis_process run gridrisk:assessrisk -- INPUT=demo/sample/lines.gpkg \
		HISTORY=demo/sample/fire_history.gpkg ACTIVE=demo/sample/active_fires.gpkg \
		DEM=demo/sample/elevation.tif FUEL=demo/sample/fuel.tif NDVI=demo/sample/ndvi.tif VOLTAGE_FIELD=vm_pu \
		OUTPUT=demo/risk.gpkg HOTSPOTS=demo/hotspots.gpkg REPORT=demo/report.html
	@echo "Map (open in QGIS):         $(CURDIR)/demo/risk.gpkg"
	@echo "Report (open in a browser): $(CURDIR)/demo/report.html"

# One BLAS and OpenMP thread for each pytest worker, as the workers use every core. Subprocesses reuse the bytecode.
test: setup
	$(RUN) env -u PYTHONDONTWRITEBYTECODE OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 \
		python -P -m pytest $(or $(ARGS),-n auto --dist loadgroup $(ALL_TESTS))

# QGIS has no build for the latest Python, so core is tested there alone, with the latest release of each library.
test-core: setup
	test -d "$(CORE_ENV)" || "$(CONDA)" create --yes --quiet -p "$(CORE_ENV)" --override-channels -c conda-forge python=3.15 pip
	"$(CORE_ENV)/bin/python" -m pip install --quiet --upgrade --upgrade-strategy eager --group core-test
	"$(CORE_ENV)/bin/python" -P -m pytest -o addopts="--import-mode=importlib --confcutdir=tests -q" -n auto \
		-W error::DeprecationWarning -W error::FutureWarning tests/core --doctest-modules --pyargs wildfire_grid_risk.core

lint: setup
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) env PYTHONPATH=.dev/plugins lint-imports --no-cache

# Both hold the last commit, less what .gitattributes leaves out.
package: setup
	rm -rf dist
	mkdir dist
	git archive --prefix=wildfire_grid_risk/ --output=$(ZIP) HEAD
	$(RUN) pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir dist $(ZIP)
	@ls dist/*

reference: setup
	$(RUN) sh -c 'PYTHONPATH=.dev/plugins:$$PYTHONPATH python -m docs.write_reference'

translations: setup
	$(RUN) sh -c 'PYTHONPATH=.dev/plugins:$$PYTHONPATH python -m i18n.catalogue $(ARGS)'

# A group's peers may need other versions of NumPy, so they stay out of the environment, and only its comparisons see them.
bench: setup
	for group in $(or $(GROUP),risk planning live fire weather power power_rts feeders outages tables); do \
		peers=.dev/peers/$$group; needs=benchmarks/requirements-$$group.txt; \
		[ -d $$peers ] || [ ! -f $$needs ] || $(RUN) pip install --quiet --no-deps --target $$peers -r $$needs; \
		for part in $(or $(PART),races sweep scale); do \
			[ $$part = races ] && path=$$peers: || path=; \
			$(RUN) sh -c "PYTHONPATH=$$path\$$PYTHONPATH python -m benchmarks $$part $$group $(ARGS)" || exit; \
		done; \
	done

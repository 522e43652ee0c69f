# Every target installs the tools that it lacks; docs/development.md says where they go.

export UNDERPASS_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/underpass

# `env` looks the command up on the new PATH, which not every make does by itself.
# Cargo must not see the job slots of a make that has not passed them on.
RUN := env MAKEFLAGS= PATH="$$UNDERPASS_TOOLS/bin:$$UNDERPASS_TOOLS/conda/bin:$$PATH"
WASM := --target wasm32-unknown-unknown
DESKTOP := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin,$(shell uname))

.PHONY: serve dist bench bench-wide fuzz soak test test-code lint test-native test-paje test-workers test-site tools browser firefox

serve: tools
	$(RUN) trunk serve $(if $(DESKTOP),--open)

dist: tools
	$(RUN) trunk build

# UNDERPASS and UNDERPASS_DIST name a command line and a site to measure instead of building them.
bench bench-wide: tools browser $(if $(UNDERPASS_DIST),,dist)
	$(if $(UNDERPASS),,$(RUN) cargo build --locked --release --bin underpass)
	@$(RUN) rustc --edition 2024 benches/tables/main.rs --out-dir target/tables
	@target/tables/main $@

fuzz:
	$(RUN) scripts/fuzz.sh

soak: browser $(if $(UNDERPASS_DIST),,dist)
	node --test --test-reporter=spec tests/soak/soak.test.js

# Optimising the site keeps one core busy for minutes, so the other checks run beside it.
test: tools browser firefox
	$(MAKE) -j2 dist test-code
	$(RUN) npm test --silent

test-code:
	$(MAKE) -j1 lint test-native test-paje test-workers

lint: tools
	$(RUN) cargo fmt --check
	$(RUN) cargo clippy --locked --all-targets -- --deny warnings
	$(RUN) cargo clippy --locked $(WASM) --all-features --lib --bins --test workers -- --deny warnings
	npm run --silent lint

test-native: tools
	$(RUN) cargo test --locked

test-paje: tools
	$(RUN) scripts/test-paje.sh

test-workers: tools browser
	$(RUN) cargo test --locked $(WASM) --test workers

test-site: dist browser firefox
	$(RUN) npm test --silent

tools:
	@$(RUN) scripts/install-tools.sh

browser:
	@scripts/install-browser.sh

firefox:
	@$(RUN) scripts/install-firefox.sh

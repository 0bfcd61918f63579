PREFIX ?= /usr/local
DESTDIR ?=
export PREFIX DESTDIR

# Extra flags for debug builds and tests, such as: make test TEST_FLAGS='--filter Calendar'
SWIFT_FLAGS ?=
TEST_FLAGS ?=
SEED ?= 1
BENCHMARKS ?=
DESKTOPS ?= gnome plasma cinnamon budgie dunst mako swaync xfce mate lxqt notification-daemon \
	gnome-debian13 plasma-debian13

# PUSH=no leaves out popcue-push, and with it the need for libcurl.
PUSH ?= yes
PUSH_GROUP := $(if $(filter no,$(PUSH)),,push)

# The manifest includes the GTK targets only where libadwaita is installed.
SWIFT = POPCUE_WINDOW=$$(pkg-config --exists libadwaita-1 && echo 1) POPCUE_PUSH=$(if $(PUSH_GROUP),1) swift
# Loading the C++ runtime as a shared library is a quarter of a command's time, so the linker is shown its archive first.
RELEASE = $(SWIFT) build -c release --static-swift-stdlib --disable-local-rpath -Xlinker --gc-sections -Xlinker --as-needed \
	-Xswiftc -L.build/archives -Xswiftc -Xclang-linker -Xswiftc -static-libgcc
SOURCES := Makefile Package.swift $(shell find Sources -type f)
BIN := .build/release

.PHONY: all demo test test-push test-desktops test-system soak bench lint check-api install uninstall deb data clean

all: $(BIN)/popcue $(if $(PUSH_GROUP),$(BIN)/popcue-push)

$(BIN)/popcue: $(SOURCES)
	@packaging/setup build $(PUSH_GROUP) || { echo "To build without libcurl, and so without push: make PUSH=no"; exit 1; }
	@mkdir -p .build/archives && ln -sf "$$(clang -print-file-name=libstdc++.a)" .build/archives/
	$(RELEASE) --product popcued
	$(RELEASE) --product popcue-launch
	$(RELEASE) --product popcue
	@if pkg-config --exists libadwaita-1; then set -x; $(RELEASE) --product popcue-window; \
	else echo "libadwaita-1-dev is not installed, so the optional popcue-window is left out."; fi
	@touch $@

$(BIN)/popcue-push: $(BIN)/popcue
	@packaging/setup push
	$(RELEASE) --product popcue-push
	@touch $@

demo: all
	@Tests/Tools/demo

test:
	@packaging/setup build window push test
ifeq ($(TEST_FLAGS),)
	$(SWIFT) build --build-tests $(SWIFT_FLAGS)
	Tests/Tools/test
else
	$(SWIFT) test $(SWIFT_FLAGS) --skip NtfyTests $(TEST_FLAGS)
endif

test-push:
	@packaging/setup build window push test peers
	@Tests/Tools/push-peers
	$(SWIFT) test $(SWIFT_FLAGS) --filter NtfyTests

# The tests also run in other systems, which have no libcurl.
test-desktops: PUSH_GROUP :=
test-desktops:
	@packaging/setup build window test desktops
	$(MAKE) all
	$(SWIFT) build --build-tests $(SWIFT_FLAGS)
	Tests/Tools/test-desktops $(DESKTOPS)

test-system: all
	@packaging/setup system
	Tests/Tools/test-system

soak: all
	@packaging/setup test
	POPCUE_SOAK=1 POPCUE_SEED=$(SEED) POPCUE_TEST_PROGRAMS=$(BIN) POPCUE_PUSH=1 swift test --quiet \
		-c release -Xswiftc -enable-testing --scratch-path .build/soak --filter 'UnitTests|DecodingTests|CrashTests|DiskTests|PeerTests'
	Tests/Tools/sanitize address
	Tests/Tools/sanitize thread

bench:
	@packaging/setup build window bench peers
	@test -e $(BIN)/popcue-window || rm -f $(BIN)/popcue
	$(MAKE) all
	@Tests/Tools/push-peers
	$(RELEASE) --product probe
	$(RELEASE) --product popcue-example-coffee-content
	$(RELEASE) --product benchmarks
	$(BIN)/benchmarks $(BENCHMARKS)

lint:
	@packaging/setup lint
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	shellcheck $$(grep -rlE '^#!.*(ba)?sh$$' .ci packaging Tests)
	mypy --strict --ignore-missing-imports --scripts-are-modules --cache-dir .build/mypy \
		$$(grep -rlE '^#!/usr/bin/(env )?python3' Sources Tests)

check-api:
	@packaging/setup build test
	Tests/Tools/check-api $(SWIFT_FLAGS)

install: all
	packaging/install add

uninstall:
	packaging/install remove

deb:
	@packaging/setup build window deb
	@test -e $(BIN)/popcue-window || rm -f $(BIN)/popcue
	$(MAKE) all
	packaging/build-debs

# Rewrites the files in data/ that the command table generates.
data: all
	$(BIN)/popcue help --manual >data/man/popcue.1
	for shell in bash zsh fish; do $(BIN)/popcue completions $$shell >data/completions/popcue.$$shell; done

clean:
	rm -rf .build

PREFIX ?= /usr/local
DESTDIR ?=
export PREFIX DESTDIR

# Further flags for the tests' build. For a debugger, give SWIFT_FLAGS=
SWIFT_FLAGS ?= -debug-info-format none
# A pattern that chooses among the tests, such as: make test ONLY=Calendar
ONLY ?=
SEED ?= 1
BENCHMARKS ?=
DESKTOPS ?= gnome plasma cinnamon budgie dunst mako swaync xfce mate lxqt notification-daemon \
	gnome-debian13 plasma-debian13

# WINDOW=no leaves out popcue-window, and with it the need for GTK. PUSH=no does so for popcue-push, and CALENDAR=no
# for popcue-calendar. Both of those need libcurl.
WINDOW ?= yes
PUSH ?= yes
CALENDAR ?= yes
PARTS := $(if $(filter no,$(WINDOW)),,window) $(if $(filter no,$(PUSH)),,push) $(if $(filter no,$(CALENDAR)),,calendar)

SWIFT = POPCUE_WINDOW=$(if $(filter window,$(PARTS)),1) POPCUE_PUSH=$(if $(filter push,$(PARTS)),1) \
	POPCUE_CALENDAR=$(if $(filter calendar,$(PARTS)),1) swift
RELEASE = $(SWIFT) build -c release --static-swift-stdlib --disable-local-rpath -Xlinker --gc-sections -Xlinker --as-needed \
	-Xlinker --no-export-dynamic -Xswiftc -L.build/archives -Xswiftc -Xclang-linker -Xswiftc -static-libgcc
TESTS = POPCUE_TESTS=1 $(SWIFT) build --build-tests $(SWIFT_FLAGS)
SOURCES := Makefile Package.swift $(shell find Sources -type f)
BIN := .build/release
PROGRAMS := $(addprefix $(BIN)/,popcued popcue popcue-launch $(addprefix popcue-,$(PARTS)))

.PHONY: all pot demo build-tests test quick test-push test-oracle test-consumer test-desktops test-system test-packages soak bench lint install uninstall deb docs clean libraries
.NOTPARALLEL:

# A program looks for its translations in ../share/locale.
all: $(PROGRAMS)
	@po/compile $(BIN)/../share/locale

# The Swift runtime needs libstdc++, which takes 0.6 ms to load. Where the system has its archive, the linker finds that first.
# The programs stay position independent, although that slows their start, because they read what strangers send.
libraries:
	@packaging/setup build $(PARTS) || { echo "To leave out a part: make WINDOW=no PUSH=no CALENDAR=no"; exit 1; }
	@rm -rf .build/archives && mkdir -p .build/archives
	@archive=$$(clang -print-file-name=libstdc++.a); [ ! -e "$$archive" ] || ln -s "$$archive" .build/archives

$(addprefix $(BIN)/,popcue popcued popcue-launch popcue-window popcue-push popcue-calendar): $(SOURCES) | libraries
	@rm -f $@
	$(RELEASE) --product $(@F)

demo: all
	@Tests/Tools/demo

# It prints only the compiler's diagnostics.
build-tests:
	@packaging/setup build window push calendar test
	@$(TESTS) --quiet
	@Tests/Tools/locales

test: build-tests
	@Tests/Tools/test --only '$(ONLY)' --skip 'NtfyTests|ConsumerTests|OccurrenceOracleTests'

# The unit tests, without those that run thousands of random cases or fill a store.
quick: build-tests
	@Tests/Tools/test --only ^UnitTests --skip 'SimulationTests|FuzzTests|GrammarPropertyTests|BacklogTests|LimitTests'

test-push: build-tests
	@packaging/setup peers
	@Tests/Tools/push-peers
	@Tests/Tools/test --only NtfyTests

test-oracle: build-tests
	@Tests/Tools/calendar-peers
	@Tests/Tools/test --only OccurrenceOracleTests

test-consumer: build-tests
	@Tests/Tools/test --only ConsumerTests

# The tests also run in other systems, which have no libcurl.
test-desktops: PARTS := window
test-desktops:
	@packaging/setup build window test desktops
	$(MAKE) all
	$(TESTS)
	@Tests/Tools/locales
	Tests/Tools/test-desktops $(DESKTOPS)

test-system: all
	@packaging/setup system
	Tests/Tools/test-system

test-packages: deb
	@packaging/setup system
	Tests/Tools/test-packages bookworm trixie

soak: all
	@packaging/setup test
	POPCUE_SOAK=1 POPCUE_SEED=$(SEED) POPCUE_TEST_PROGRAMS=$(BIN) POPCUE_PUSH=1 POPCUE_CALENDAR=1 swift test --quiet \
		-c release -Xswiftc -enable-testing --scratch-path .build/soak --filter 'UnitTests|MutationTests|DecodingTests|CrashTests|DiskTests|PeerTests'
	Tests/Tools/sanitize address
	Tests/Tools/sanitize thread

bench: all
	@packaging/setup bench peers
	@Tests/Tools/push-peers
	@Tests/Tools/calendar-peers
	@Tests/Tools/locales $(BIN)
	$(RELEASE) --product probe
	$(RELEASE) --product popcue-example-coffee-content
	$(RELEASE) --product benchmarks
	$(BIN)/benchmarks $(BENCHMARKS)

lint:
	@packaging/setup lint
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	Tests/Tools/check-rooms
	Tests/Tools/check-text
	po/update --check
	shellcheck $$(grep -rlE '^#!.*(ba)?sh$$' .ci packaging po Tests)
	mypy --strict --ignore-missing-imports --scripts-are-modules --cache-dir .build/mypy \
		$$(grep -rlE '^#!/usr/bin/(env )?python3' Sources Tests)

install: all
	packaging/install add popcue $(addprefix popcue-,$(PARTS))
	@echo "Popcue is installed in $$DESTDIR$$PREFIX."

uninstall:
	packaging/install remove

deb: all
	@packaging/setup deb
	packaging/build-debs popcue $(addprefix popcue-,$(PARTS))

# Rewrites what the code generates: the man page, the completions, and parts of the reference.
docs: build-tests
	LC_ALL=C .build/debug/popcue help --manual >data/man/popcue.1
	for shell in bash zsh fish; do .build/debug/popcue completions $$shell >data/completions/popcue.$$shell; done
	POPCUE_REWRITE_REFERENCE=1 Tests/Tools/test --only theReferenceIsUpToDate

# Rewrites the template of the text for people, and brings each translation in line with it.
pot:
	@packaging/setup lint
	po/update

clean:
	rm -rf .build

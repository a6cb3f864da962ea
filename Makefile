# `make` builds build/benchtop. README.md says how to start, src/README.md how the rest is used.

VERSION = 0.1.0

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Homebrew keeps these libraries off the default path.
ifeq ($(shell uname -s),Darwin)
PKG_CONFIG := PKG_CONFIG_PATH="$(shell brew --prefix ncurses libarchive sqlite expat zlib | sed 's|$$|/lib/pkgconfig|' | tr '\n' :)$$PKG_CONFIG_PATH" $(PKG_CONFIG)
ICONV = -liconv
endif

# Asked when a recipe runs, so that `make deps demo` works where they are still to be installed.
LIBRARIES = ncursesw sqlite3 libcjson libarchive yaml-0.1 expat zlib libmd
LIBRARY_FLAGS = $$($(PKG_CONFIG) --cflags $(LIBRARIES) | sed 's/-I/-isystem /g; s/-D_XOPEN_SOURCE=[0-9]*//')
LIBRARY_LINKS = $$($(PKG_CONFIG) --libs $(LIBRARIES)) $(ICONV) -liberty -lm -pthread

# Fused multiply-adds would change the verdicts that lie exactly on one of LNT's floors.
# -fopenmp-simd only lets a loop be marked for vectorising; it needs no library.
LANGUAGE = -std=c11 -ffp-contract=off -fopenmp-simd -D_GNU_SOURCE -D_DARWIN_C_SOURCE -DBENCHTOP_VERSION='"$(VERSION)"' -I. -I$(BUILD)
IS_CLANG := $(findstring clang,$(shell $(CC) --version 2>/dev/null))
# Unlike GCC, Clang objects to a short initialiser within a designated one, and to a wrapped string in an array.
# Clang 14 also does not know -Wno-format-truncation.
CLANG_WARNINGS = $(if $(IS_CLANG),-Wno-missing-field-initializers -Wno-string-concatenation -Wno-unknown-warning-option)
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wno-format-truncation -Wvla -Wundef \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wno-overlength-strings $(CLANG_WARNINGS) $(WERROR)
SANITIZERS = -Og -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer

# With SANITIZE=1, any goal is built under them. GCC's runtimes start sooner when linked in, and the tests start
# thousands of processes. Only the innermost loops repay the time to optimise them.
ifdef SANITIZE
override BUILD := $(BUILD)/sanitize
override CFLAGS = $(SANITIZERS) $(if $(filter src/base/% src/layout/% src/stats/%,$<),-O2)
override LDFLAGS += $(if $(IS_CLANG),,-static-libasan -static-libubsan -no-pie)
endif

SOURCES := $(sort $(shell find src db ui -name '*.c'))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o)
CORE_OBJECTS = $(filter-out $(BUILD)/ui/main.o,$(OBJECTS))
EMBEDDED = $(patsubst %,$(BUILD)/%.inc,$(wildcard db/schema/*.sql ui/cli/shells/*) samples.tar.gz)
DEMO_FILES := $(sort $(wildcard samples/spec2006/* samples/nightly/*/* samples/profiles/* samples/llvm/*))
MANUAL = $(wildcard man/*.[157])

SUPPORT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
CONFORMANCE_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/conformance/*.c))
TEST_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(addprefix tests/,support/% conformance/% bench/% fuzz/%),$(filter tests/%.c,$(ALL_CODE))))
BENCH_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/*.c))
ALL_CODE := $(sort $(shell find src db ui tests samples -name '*.[ch]'))
CORPUS ?= ../shared/corpus

.PHONY: all deps lint-deps demo screenshot test sanitize conformance bench bench-busy lint format clean
.PHONY: install uninstall dist deb-deps deb static
.DELETE_ON_ERROR:

all: $(BUILD)/benchtop

$(BUILD)/benchtop: $(OBJECTS)
	@echo LD $@
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LINKS) $(LDLIBS)

# This file is written only when the compiler or its flags change, and everything is then built again.
export BUILD_FLAGS := $(strip $(CC) $(CPPFLAGS) $(CFLAGS) $(WERROR) $(LDFLAGS) $(LDLIBS))
ifneq ($(BUILD_FLAGS),$(shell cat $(BUILD)/flags 2>/dev/null))
.PHONY: $(BUILD)/flags
endif
$(BUILD)/flags:
	@mkdir -p $(@D)
	@printf '%s\n' "$$BUILD_FLAGS" >$@

# With `deps` among the goals, nothing compiles before it is done, even under -j.
$(BUILD)/%.o: %.c Makefile $(BUILD)/flags | $(EMBEDDED) $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@echo CC $<
	@$(CC) $(LANGUAGE) $(WARNINGS) $(LIBRARY_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# SQLite's header declares these functions even where the library was built without them.
$(BUILD)/db/merge/open_foreign.o: | $(BUILD)/sqlite-probe
$(BUILD)/sqlite-probe: | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@echo 'int main(void) { return sqlite3_deserialize(0, 0, 0, 0, 0, 0); }' | \
		$(CC) -include sqlite3.h $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ -x c - -x none \
		$$($(PKG_CONFIG) --cflags --libs sqlite3) $(LDLIBS) || \
		{ echo 'benchtop needs SQLite 3.36 or later, or 3.33 or later built with SQLITE_ENABLE_DESERIALIZE.' >&2; exit 1; }

# The schema, the shells' scripts and the demo's samples are compiled in, as lists of bytes.
BYTE_LIST = od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(BUILD)/%.inc: %
	@mkdir -p $(@D)
	@$(BYTE_LIST)

$(BUILD)/samples.tar.gz.inc: $(BUILD)/samples.tar.gz
	@$(BYTE_LIST)

# With GNU tar, the bytes are the same whoever builds, and whenever.
PLAIN_TAR = $(if $(findstring GNU,$(shell tar --version)),--format=ustar --numeric-owner --owner=0 --group=0 --mode=644 --mtime=@0)

$(BUILD)/samples.tar.gz: $(DEMO_FILES)
	@mkdir -p $(@D)
	@tar $(PLAIN_TAR) -C samples -cf $(@:.gz=) $(DEMO_FILES:samples/%=%)
	@gzip -9nf $(@:.gz=)

.SECONDARY: $(EMBEDDED)

deps:
	@sh .ci/deps build

lint-deps deb-deps:
	@sh .ci/deps $(@:-deps=)

demo: $(BUILD)/benchtop
	@$(BUILD)/benchtop demo

# The README's picture.
screenshot: $(BUILD)/benchtop
	sh samples/recorder/screenshot.sh $(abspath $<) >$(BUILD)/demo.svg
	mv $(BUILD)/demo.svg samples/demo.svg

$(BUILD)/tests/%.o: WARNINGS = -Wall -Wextra $(CLANG_WARNINGS) $(WERROR) $$($(PKG_CONFIG) --cflags criterion)

$(BUILD)/run-tests: $(TEST_OBJECTS)
$(BUILD)/run-conformance: $(CONFORMANCE_OBJECTS)
$(BUILD)/run-bench: $(BENCH_OBJECTS)
$(BUILD)/run-tests $(BUILD)/run-conformance $(BUILD)/run-bench: $(SUPPORT_OBJECTS) $(CORE_OBJECTS)
	@echo LD $@
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LINKS) $$($(PKG_CONFIG) --libs criterion) $(LDLIBS)

# Without abort_on_error, Criterion lets a test that leaks pass. The other two spare a fifth of the time.
RUN = BENCHTOP='$(abspath $(BUILD)/benchtop)' ASAN_OPTIONS=abort_on_error=1:malloc_context_size=6:quarantine_size_mb=32

test: $(BUILD)/benchtop $(BUILD)/run-tests
	@$(RUN) $(BUILD)/run-tests --jobs 4 $(TESTFLAGS)

sanitize:
	@$(MAKE) --no-print-directory SANITIZE=1 test

conformance: $(BUILD)/benchtop $(BUILD)/run-conformance
	@test -d '$(CORPUS)' || { echo 'No corpus at $(CORPUS); set CORPUS.' >&2; exit 2; }
	@$(RUN) CORPUS='$(abspath $(CORPUS))' $(BUILD)/run-conformance $(TESTFLAGS)

bench: $(BUILD)/benchtop $(BUILD)/run-bench
	@$(RUN) CORPUS='$(abspath $(CORPUS))' $(BUILD)/run-bench --jobs 1 $(TESTFLAGS)

bench-busy: $(BUILD)/benchtop
	@python3 tests/bench/busy/trials.py $<

lint: $(OBJECTS) $(patsubst %.c,$(BUILD)/%.tidy,$(filter %.c,$(ALL_CODE)))
	@clang-format --dry-run --Werror $(ALL_CODE)
	mandoc -Tlint $(MANUAL)
	sh .ci/layers $(BUILD)

$(BUILD)/%.tidy: %.c $(filter %.h,$(ALL_CODE)) .clang-tidy | $(EMBEDDED)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(LIBRARY_FLAGS) 2>$@.log || { cat $@.log >&2; exit 1; }
	@mv $@.log $@

format:
	@clang-format -i $(ALL_CODE)

# Through the environment, so that no character in them needs quoting.
install uninstall: export DESTDIR := $(DESTDIR)
install uninstall: export BINDIR := $(BINDIR)
install uninstall: export DATADIR := $(DATADIR)
install uninstall: export MANDIR := $(MANDIR)

install: $(BUILD)/benchtop
	@sh .pack/files install $<

uninstall:
	@sh .pack/files uninstall

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=benchtop-$(VERSION)/ -o $(BUILD)/benchtop-$(VERSION).tar.gz HEAD

deb: $(BUILD)/benchtop | $(filter deb-deps,$(MAKECMDGOALS))
	@sh .pack/deb $< $(VERSION) $(BUILD)

static: $(OBJECTS)
	@sh .pack/static $(BUILD)/benchtop-static $(CC) $(CFLAGS) $(LDFLAGS) $^ -l:libarchive.a -Wl,--as-needed \
		$(LIBRARY_LINKS) $(LDLIBS)

-include tests/fuzz/rules.mk

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(OBJECTS) $(SUPPORT_OBJECTS) $(TEST_OBJECTS) $(CONFORMANCE_OBJECTS) $(BENCH_OBJECTS))

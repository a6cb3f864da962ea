# `make fuzz` runs every libFuzzer target, and `make fuzz-NAME` one. Each keeps its seeds, corpus, log and findings in
# $(FUZZ)/runs/NAME; `$(FUZZ)/fuzzer --target=NAME FINDING` repeats one. `make replay` only runs each target on its
# seeds, and needs no libFuzzer.

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 300
FUZZ = $(BUILD)/fuzz

# Unlike GCC, clang does not define the macro by which arenas give each object a block of its own.
FUZZ_CFLAGS = $(SANITIZERS) -O1 -fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__
FUZZ_FLAGS = -max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=10 -rss_limit_mb=2048 -dict=$(FUZZ)/dictionary

# The readers' tests hold a small input of every kind, as the string literals in their objects.
FUZZ_LITERALS = $(filter $(addprefix $(BUILD)/tests/,import/% remote/% base/% layout/inputs.o cli/commands.o),$(TEST_OBJECTS))
FUZZ_SEEDS = samples tests/fuzz/seeds tests/cases/forms tests/db/profiles tests/import/profiles/recorded $(wildcard tests/import/profiles/*.prof* $(CORPUS)) $(FUZZ)/packed $(FUZZ_LITERALS)

FUZZ_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %/replay.c,$(wildcard tests/fuzz/*.c)))

.PHONY: fuzz fuzzer replay

# A target fills in only the members that its parser reads.
$(FUZZ_OBJECTS): WARNINGS += -Wno-missing-field-initializers

fuzz: fuzzer
	@$(MAKE) --no-print-directory -k -o fuzzer $$($(FUZZ)/fuzzer --list | sed 's/^/fuzz-/')

fuzz-%: fuzzer
	@sh tests/fuzz/run $(FUZZ) $* '$(FUZZ_FLAGS)' $(FUZZ_SEEDS)

fuzzer: $(FUZZ)/dictionary $(FUZZ)/packed $(FUZZ_LITERALS)
	@$(MAKE) -s BUILD=$(FUZZ) CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' WARNINGS= $(FUZZ)/fuzzer

replay: $(BUILD)/replay $(FUZZ)/packed $(FUZZ_LITERALS)
	@targets=$$($< --list) && $(MAKE) --no-print-directory BUILD='$(BUILD)' SANITIZE= $$(printf 'replay-%s ' $$targets)

replay-%:
	@seeds=$(FUZZ)/replayed/$*; rm -rf $$seeds && mkdir -p $$seeds && \
		$(BUILD)/replay --target=$* --write-seeds $$seeds $(FUZZ_SEEDS) && \
		printf '%-24s %4d seeds\n' $* $$(ls $$seeds | wc -l)

# The targets have a process_run() of their own.
$(BUILD)/replay: $(BUILD)/tests/fuzz/replay.o
$(BUILD)/fuzzer: ENGINE = -fsanitize=fuzzer
$(BUILD)/fuzzer $(BUILD)/replay: $(FUZZ_OBJECTS) $(filter-out %/process.o,$(CORE_OBJECTS))
	@echo LD $@
	@$(CC) $(CFLAGS) $(ENGINE) $(LDFLAGS) -o $@ $^ $(LIBRARY_LINKS) $(LDLIBS)

# The readers' short string literals, with lists such as "a|b" taken apart. libFuzzer takes only ASCII there.
$(FUZZ)/dictionary: $(filter src/import/% src/remote/% src/base/% ui/cli/flags.c,$(SOURCES))
	@mkdir -p $(@D)
	@grep -hv '^#include' $^ | grep -oE '"([^"\\]|\\.)*"' | tr '|' '\n' | tr -d '"' | \
		LC_ALL=C grep -xE '[[:print:]]{2,40}' | grep -v '[\\%]' | sort -u | sed 's/.*/"&"/' >$@

$(FUZZ)/packed: tests/fuzz/rules.mk $(wildcard tests/fuzz/seeds/*)
	@mkdir -p $@
	@tar -C tests/fuzz -cf $@/seeds.tar seeds
	@gzip <samples/nightly/gcc-O2/2025-04-07.json >$@/report.json.gz
	@tar -C $@ -czf $@/nested.tar.gz report.json.gz
	@printf '\0\0\0\0\0\0\0\0\360\77\5\0\0\0\0\0\0\0\0\100' >$@/centres
	@printf '\1\0\0\2\0\0\0\0\0\0\360\77\0\0\0\0\0\0\0\100\2\0\1\0' >$@/measurements
	@printf '\0\0c0ffee\0\7\1ab\0' >$@/hashes
	@printf 'PERFILE2h\0\0\0\0\0\0\0' >$@/perf.data
	@touch $@

-include $(FUZZ_OBJECTS:.o=.d)

/* Unsaved notes and settings outlast an explorer that ends without a decision about them. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/pty.h"
#include "tests/support/tsv.h"

SUITE(recovery);

#define OFFER "restored"
#define FOLDER ".local/state/benchtop"

static void write_runs(void)
{
    output_of("mkdir -p runs");
    write_file("runs/a.csv", "order,test,metric,value\n1,a,code_size,100\n2,a,code_size,150\n");
}

static struct pty start(const char *command, const char *awaited)
{
    const struct pty pty = pty_start(120, 24, command);
    pty_read_until(pty, awaited);
    return pty;
}

/* Sends Ctrl-L first, so that a whole frame follows the keys and the word `awaited` is not sent in pieces. */
static const char *send_and_await(struct pty pty, const char *keys, const char *awaited)
{
    pty_send(pty, arena_printf(&scratch, "\f%s", keys));
    return pty_read_until(pty, awaited);
}

static struct pty start_with_note(const char *command, const char *text)
{
    const struct pty pty = start(command, "regressed");
    send_and_await(pty, arena_printf(&scratch, "t/Write\r\r%s\r", text), "saves.");
    return pty;
}

static void end_by(struct pty pty, int signal_number)
{
    kill(pty.pid, signal_number);
    pty_wait(pty);
    close(pty.master);
}

static void quit_by(struct pty pty, const char *keys)
{
    send_and_await(pty, keys, NULL);
    cr_expect_eq(pty_wait(pty), 0);
    close(pty.master);
}

static void save_what_is_offered(const char *command)
{
    quit_by(start(command, OFFER), "/Save\r\rQ");
}

static void expect_nothing_left(void)
{
    expect_text(output_of("find . -name '*.edits'"), "");
}

Test(recovery, edits_outlast_signals_and_crashes)
{
    static const int signals[] = {SIGHUP, SIGTERM, SIGKILL, SIGABRT};
    write_runs();
    struct pty pty = start_with_note("ulimit -c 0; exec benchtop runs/", "mine");
    send_and_await(pty, "t/Mute\r\r", "Muted");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        end_by(pty, signals[i]);
        pty = start("ulimit -c 0; exec benchtop runs/", OFFER);
    }
    expect_text(columns_of("note", "list notes"), "");
    quit_by(pty, "/Save\r\rQ");
    expect_text(columns_of("order test note", "list notes"), "2|a|mine");
    expect_text(columns_of("key test", "list settings"), "mute|a");
    expect_nothing_left();
}

Test(recovery, edits_are_private_and_found_however_the_data_is_named)
{
    static const char *const commands[] = {"exec benchtop runs/*.csv",
                                           "cp runs/a.csv b.csv; exec benchtop b.csv",
                                           "cd runs && exec benchtop .", "exec benchtop ~/link//"};
    write_runs();
    const struct pty pty = start_with_note("umask 0; exec benchtop runs/", "mine");
    close(pty.master);
    pty_wait(pty);
    expect_text(output_of("ln -s runs link; ls -ld " FOLDER " " FOLDER "/* | cut -c1-10"),
                "drwx------\n-rw-------\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        end_by(start(commands[i], OFFER), SIGHUP);
    write_file("runs/c.csv", "order,test,metric,value\n3,a,code_size,150\n");
    save_what_is_offered("exec benchtop ./runs/../link");
    expect_text(columns_of("note", "list notes"), "mine");
}

Test(recovery, other_data_is_not_offered_them)
{
    write_runs();
    write_file("b.csv", "order,test,metric,value\n1,a,code_size,100\n2,a,code_size,170\n");
    end_by(start_with_note("cat runs/a.csv | benchtop - ; exit", "mine"), SIGHUP);
    quit_by(start("cat b.csv | benchtop -", "regressed"), "q");
    quit_by(start("exec benchtop b.csv", "regressed"), "q");
    save_what_is_offered("cat runs/a.csv | benchtop -");
    expect_text(columns_of("note", "list notes"), "mine");
}

Test(recovery, edits_of_a_bundle_and_of_two_files_come_back)
{
    write_runs();
    write_file("old.csv", "test,metric,value\nb,code_size,100\n");
    write_file("new.csv", "test,metric,value\nb,code_size,150\n");
    output_of("benchtop export runs/ -o a.btop");
    end_by(start_with_note("exec benchtop a.btop", "one"), SIGKILL);
    end_by(start_with_note("exec benchtop old.csv new.csv", "two"), SIGKILL);
    save_what_is_offered("exec benchtop ./a.btop");
    expect_text(columns_of("order note", "list notes"), "2|one");
    save_what_is_offered("exec benchtop ~/old.csv ./new.csv");
    expect_part(columns_of("order note", "list notes"), "new|two");
}

Test(recovery, a_second_save_does_not_bring_back_what_was_removed_from_a_bundle)
{
    write_runs();
    output_of(
        "benchtop import runs/ --db other.db && benchtop triage @2 --test a --note old --db other.db && "
        "benchtop export --db other.db -o a.btop");
    const struct pty pty = start("exec benchtop a.btop", "Notes");
    send_and_await(pty, "DS", "further");
    quit_by(pty, "SQ");
    expect_text(columns_of("note", "list notes"), "");
}

Test(recovery, edits_are_dropped_when_undone_or_discarded_but_not_by_a_second_interrupt)
{
    write_runs();
    quit_by(start_with_note("exec benchtop runs/", "mine"), "uq");
    expect_nothing_left();
    quit_by(start_with_note("exec benchtop runs/", "mine"), "q/without\r\r");
    expect_nothing_left();
    const struct pty pty = start_with_note("exec benchtop runs/", "mine");
    send_and_await(pty, "\003", "Save and quit");
    quit_by(pty, "\003");
    quit_by(start("exec benchtop runs/", OFFER), "/Discard\r\rq");
    expect_nothing_left();
    expect_text(columns_of("note", "list notes"), "");
}

Test(recovery, two_explorers_at_once_keep_their_own)
{
    write_runs();
    const struct pty first = start_with_note("exec benchtop runs/", "first"),
                     second = start_with_note("exec benchtop runs/", "second");
    quit_by(start_with_note("exec benchtop runs/", "third"), "q/without\r\r");
    end_by(first, SIGHUP);
    end_by(second, SIGKILL);
    save_what_is_offered("exec benchtop runs/");
    const char *note = columns_of("note", "list notes");
    cr_expect(is_one_of(note, "second (earlier: first)|first (earlier: second)"), "%s", note);
    expect_nothing_left();
}

Test(recovery, a_last_edit_that_was_cut_short_costs_no_other)
{
    write_runs();
    const struct pty pty = start_with_note("exec benchtop runs/", "mine");
    send_and_await(pty, "t/Mute\r\r", "Muted");
    end_by(pty, SIGKILL);
    const char *path = trim(output_of("ls " FOLDER "/*"));
    size_t size;
    read_file(path, &size);
    cr_assert(truncate(path, (off_t)size - 3) == 0);
    save_what_is_offered("exec benchtop runs/");
    expect_text(columns_of("note", "list notes"), "mine");
    expect_text(columns_of("key", "list settings"), "");
}

Test(recovery, an_edit_that_cannot_be_kept_says_so)
{
    write_runs();
    const struct pty pty =
        start("XDG_STATE_HOME=~/runs/a.csv; export XDG_STATE_HOME; exec benchtop runs/", "regressed");
    send_and_await(pty, "t/Write\r\rmine\r", "hang-up");
    quit_by(pty, "Sq");
    expect_text(columns_of("note", "list notes"), "mine");
}

Test(recovery, a_restored_note_leaves_the_history_that_was_asked_for_open)
{
    write_runs();
    end_by(start_with_note("exec benchtop runs/", "mine"), SIGHUP);
    const struct pty pty = start("exec benchtop history a runs/ --explore", OFFER);
    send_and_await(pty, "\r\f", "verdict");
    end_by(pty, SIGHUP);
}

Test(recovery, the_demo_writes_nothing)
{
    const struct pty pty = start("exec benchtop demo", "regressed");
    send_and_await(pty, "t/Write\r\rmine\r", "Noted.");
    end_by(pty, SIGHUP);
    expect_text(output_of("find . ! -name . ! -name .out ! -name .err"), "");
}

Test(recovery, a_profile_alone_is_saved)
{
    write_file("a.folded", "main;work 3\n");
    const struct pty pty = start("exec benchtop a.folded", "work");
    send_and_await(pty, "1S", "further");
    quit_by(pty, "Q");
    expect_text(columns_of("source", "list profiles"), "a.folded");
}

/* Hosted CI gives each run another host name. */
#include <string.h>

#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(hosts);

static const char *const containers[] = {"3f1c09aa77b2", "b80e55d1c403", "91ac2e7f60d8", "0d4be1772c9a"};

/* Google Benchmark's results of one day; later days are slower. Clock rate and load vary. */
static void write_run(const char *path, const char *host, int day, int cpus)
{
    write_file(path, arena_printf(
                         &scratch,
                         "{\"context\": {\"date\": \"2025-01-%02dT10:00:00+00:00\", \"host_name\": \"%s\","
                         "\"num_cpus\": %d, \"mhz_per_cpu\": %d, \"load_avg\": [%d]}, \"benchmarks\": ["
                         "{\"name\": \"route\", \"real_time\": %d, \"cpu_time\": %d, \"time_unit\": \"s\"}]}",
                         day, host, cpus, 3000 + day, day, 100 * day, 100 * day));
}

/* r1.json and so on, from hosts that are a space apart. */
static void write_days(const char *hosts)
{
    char *rest = arena_copy(&scratch, hosts);
    for (int day = 1; rest; day++)
        write_run(arena_printf(&scratch, "r%d.json", day), strsep(&rest, " "), day, 4);
}

/* The number of runs on each machine of c.db, with "pool" for the name of a pool. */
static const char *machines(void)
{
    return sql_on("c.db", "SELECT iif(name GLOB 'hosted-*', 'pool', name), count(run.id) FROM machine "
                          "LEFT JOIN orders ON machine.id = machine_id LEFT JOIN run ON orders.id = order_id "
                          "GROUP BY name ORDER BY 1");
}

Test(hosts, files_that_are_read_together_have_a_history)
{
    write_days("3f1c09aa77b2 b80e55d1c403 91ac2e7f60d8");
    output_of("mkdir ci && cp r?.json ci && tar cf ci.tar ci");
    static const char *const paths[] = {"ci", "ci.tar", "r1.json r2.json r3.json"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_text(columns_of("against reference current",
                               arena_printf(&scratch, "report %s --metric cpu_time", paths[i])),
                    "previous|200|300\nbaseline|100|300");
    output_of("benchtop import --db c.db ci");
    expect_text(
        sql_on("c.db", "SELECT value FROM parameter WHERE key = 'host' AND scope = 1 ORDER BY run_id"),
        "3f1c09aa77b2\nb80e55d1c403\n91ac2e7f60d8");
    expect_text(columns_of("runs known_runs", "import --db c.db ci"), "0|3");
}

Test(hosts, a_later_file_joins_if_its_hardware_and_the_style_of_its_name_fit)
{
    write_days("ant bee cat dog");
    write_run("big.json", "eel", 5, 64);
    write_run("lab.json", "lab-1", 6, 4);
    output_of("benchtop import --db c.db r[123].json && benchtop import --db c.db r4.json && "
              "benchtop import --db c.db big.json && benchtop import --db c.db lab.json r1.json");
    expect_text(machines(), "eel|1\nlab-1|1\npool|4");
}

Test(hosts, one_import_for_each_job_gives_a_history_with_its_notes)
{
    for (int day = 1; day <= 3; day++) {
        write_run("out.json", containers[day - 1], day, 4);
        output_of("benchtop import --db c.db --order %d out.json", day);
        if (day == 1)
            output_of("benchtop triage --db c.db @1 --note first && benchtop set baseline 1 --db c.db");
    }
    write_run("again.json", containers[3], 4, 4);
    output_of("benchtop import --db c.db --order 3 --merge replace again.json");
    expect_text(machines(), "pool|3");
    expect_text(columns_of("value", "export --db c.db --metric cpu_time"), "100\n200\n400");
    expect_text(sql_on("c.db", "SELECT text FROM note JOIN machine ON name = machine;"
                               "SELECT key FROM setting JOIN machine ON name = machine"),
                "first\nbaseline");
}

Test(hosts, jobs_that_name_no_order_are_told_apart_by_their_times)
{
    for (int day = 1; day <= 3; day++) {
        write_run("out.json", containers[day - 1], day, 4);
        output_of("benchtop import --db c.db out.json && benchtop import --db c.db out.json");
    }
    expect_text(columns_of("order", "list runs --db c.db"),
                "out\n2025-01-02T10:00:00Z\n2025-01-03T10:00:00Z");
}

Test(hosts, a_cache_with_a_machine_for_each_host_is_continued)
{
    write_days("fv-az412-733 fv-az9-15 fv-az9-15 runnervmf4ws1");
    output_of("benchtop import --db c.db --machine fv-az412-733 r1.json && "
              "benchtop import --db c.db --machine fv-az9-15 r2.json r3.json");
    sql_on("c.db", "DELETE FROM parameter WHERE key = 'host'");
    output_of("benchtop import --db c.db r4.json");
    expect_text(machines(), "pool|4");
    expect_text(columns_of("runs known_runs", "import --db c.db r?.json"), "0|4");
}

Test(hosts, those_with_a_history_or_a_stated_name_stay_apart)
{
    write_days("3f1c09aa77b2 b80e55d1c403 3f1c09aa77b2 b80e55d1c403 91ac2e7f60d8 0d4be1772c9a");
    output_of(
        "benchtop import --db c.db r[1-4].json && benchtop import --db c.db --machine aa11bb22 r5.json && "
        "benchtop import --db c.db r6.json");
    expect_text(machines(), "0d4be1772c9a|1\n3f1c09aa77b2|2\naa11bb22|1\nb80e55d1c403|2");
}

Test(hosts, a_new_host_beside_a_stable_one_stays_apart)
{
    write_days("lab-1 lab-1 lab-2");
    output_of("benchtop import --db c.db r?.json");
    expect_text(machines(), "lab-1|2\nlab-2|1");
}

Test(hosts, those_that_measure_the_same_orders_stay_apart)
{
    write_days("3f1c09aa77b2 b80e55d1c403 91ac2e7f60d8 0d4be1772c9a");
    output_of(
        "benchtop import --db c.db --order 1 r[12].json && benchtop import --db c.db --order 2 r[34].json");
    expect_no_part(machines(), "pool");
}

Test(hosts, python_harnesses_and_sycl_have_pools_for_each_processor)
{
    static const char *const formats[] = {
        "{\"machine_info\": {\"node\": \"HOST\", \"release\": \"6.DAY\", \"cpu\": {\"brand_raw\": \"CPU\"}},"
        "\"benchmarks\": [{\"fullname\": \"a\", \"name\": \"a\", \"stats\": {\"data\": [DAY]}}]}",
        "{\"version\": \"1.0\", \"metadata\": {\"hostname\": \"HOST\", \"name\": \"a\", \"cpu_model_name\": "
        "\"CPU\","
        "\"platform\": \"Linux-6.DAY\"}, \"benchmarks\": [{\"runs\": [{\"values\": [DAY]}]}]}",
        "{\"name\": \"L0\", \"hostname\": \"HOST\", \"git_hash\": \"abcdefDAY\", \"date\": \"2025-01-0DAY\","
        "\"platform\": {\"cpu_info\": \"CPU\"}, \"results\": [{\"label\": \"a\", \"value\": DAY, \"unit\": "
        "\"ms\", \"lower_is_better\": true}]}",
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        write_file("model", formats[i]);
        for (int day = 1; day <= 4; day++)
            output_of("sed 's/HOST/%s/; s/DAY/%d/g; s/CPU/%s/' model >r%d.json", containers[day - 1], day,
                      day == 4 ? "Xeon" : "EPYC", day);
        output_of("rm -f c.db*; benchtop import --db c.db r?.json");
        expect_text(machines(), i == 2 ? "0d4be1772c9a/L0|1\npool|3" : "0d4be1772c9a|1\npool|3");
    }
}

Test(hosts, the_number_of_cpus_tells_pytest_hosts_apart_unless_a_stored_run_lacks_it)
{
    for (int day = 1; day <= 3; day++)
        write_file(
            arena_printf(&scratch, "r%d.json", day),
            arena_printf(
                &scratch,
                "{\"machine_info\": {\"node\": \"%s\", \"cpu\": {\"brand_raw\": \"EPYC\", \"count\": %d}},"
                "\"benchmarks\": [{\"fullname\": \"a\", \"name\": \"a\", \"stats\": {\"data\": [%d]}}]}",
                containers[day - 1], day == 3 ? 16 : 4, day));
    output_of("benchtop import --db c.db r1.json");
    sql_on("c.db", "DELETE FROM parameter WHERE key = 'logical_cpus'");
    output_of("benchtop import --db c.db r2.json && benchtop import --db c.db r3.json");
    expect_text(machines(), "91ac2e7f60d8|1\npool|2");
}

Test(hosts, machines_that_were_named_by_hand_are_not_joined_by_an_unrelated_file)
{
    write_days("gcc12 gcc13 gcc14");
    write_run("big.json", "eel", 5, 64);
    output_of("for i in 1 2 3; do benchtop import --db c.db --machine gcc1$((i + 1)) r$i.json; done");
    sql_on("c.db", "DELETE FROM parameter WHERE key = 'host'");
    output_of("benchtop import --db c.db big.json");
    expect_text(machines(), "eel|1\ngcc12|1\ngcc13|1\ngcc14|1");
}

Test(hosts, two_with_chosen_names_stay_apart)
{
    write_days("fast slow");
    output_of("benchtop import --db c.db r?.json");
    expect_text(machines(), "fast|1\nslow|1");
}

Test(hosts, those_that_keep_coming_back_leave_their_pool)
{
    write_days("ant bee cat ant bee cat");
    output_of("benchtop import --db c.db r[1-3].json && benchtop triage --db c.db @r2 --note first && "
              "benchtop import --db c.db r4.json");
    expect_text(machines(), "pool|4");
    output_of("benchtop import --db c.db r5.json && benchtop import --db c.db r6.json");
    expect_text(machines(), "ant|2\nbee|2\ncat|2");
    expect_text(sql_on("c.db", "SELECT machine, text FROM note"), "bee|first");
    expect_text(columns_of("runs known_runs", "import --db c.db r?.json"), "0|6");
}

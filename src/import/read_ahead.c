#include "src/import/read_ahead.h"

#include "src/base/parallel.h"

enum {
    MAX_JOBS = MAX_CORES + 1,
    MIN_READ_AHEAD_BYTES = 8 << 10,  /* a smaller file is not worth a thread */
    MAX_READ_AHEAD_BYTES = 32 << 20, /* several larger files would take too much memory */
};

struct read_job {
    struct path_import *input;
    struct file file;          /* the queued file */
    struct texts order_fields; /* as they were when the file was queued */
    struct work_queue queue;
    struct arena arena;
    struct read_result result;
};

static void run_job(void *jobs, size_t index)
{
    struct read_job *job = (struct read_job *)jobs + index;
    path_import_read(job->input, &job->arena, &job->file, &job->order_fields, &job->result);
}

/* Waits for the oldest jobs until only `remaining` are queued. Unless the import is stopped, stores or
 * reports each job's file, which is first read again if new order fields are known. */
static void drain_to(struct importer *importer, size_t remaining)
{
    while (importer->jobs_started - importer->jobs_finished > remaining) {
        struct read_job *job = &importer->jobs[importer->jobs_finished++ % MAX_JOBS];
        const bool is_wanted = importer_report_progress(importer, &job->file, job->file.progress_start);
        parallel_finish(&job->queue);
        if (is_wanted && job->order_fields.count != importer->order_fields.count) {
            job->order_fields = importer->order_fields;
            run_job(job, 0);
        }
        if (is_wanted)
            path_import_store_or_report(job->input, &job->file, &job->result);
        arena_release(&job->arena);
    }
}

/* Whether the file is of middling size and points to no others in memory, which a job would not copy. */
static bool may_read_ahead(const struct file *file)
{
    return file->size >= MIN_READ_AHEAD_BYTES && file->size <= MAX_READ_AHEAD_BYTES && !file->archive &&
           !file->next;
}

void read_ahead_submit(struct path_import *input, const struct file *file)
{
    struct importer *importer = input->importer;
    const bool is_ahead = may_read_ahead(file);
    drain_to(importer, is_ahead ? core_count() : 0);
    if (importer->is_stopped ||
        (!is_ahead && !importer_report_progress(importer, file, file->progress_start)))
        return;
    if (!importer->jobs)
        importer->jobs = NEW(importer->arena, struct read_job, MAX_JOBS);
    struct read_job *job = &importer->jobs[importer->jobs_started++ % MAX_JOBS];
    *job = (struct read_job){.input = input, .file = *file, .order_fields = importer->order_fields};
    if (is_ahead) {
        job->file.path = arena_copy(&job->arena, file->path);
        job->file.bytes = arena_copy_part(&job->arena, file->bytes, file->size);
        parallel_start(&job->queue, run_job, job);
    } else {
        run_job(job, 0);
        drain_to(importer, 0);
    }
}

void read_ahead_drain(struct importer *importer)
{
    drain_to(importer, 0);
}

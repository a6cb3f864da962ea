#include "src/import/read_ahead.h"

#include "src/base/parallel.h"

enum {
    MAX_ERRANDS = MAX_CORES + 1,
    LEAST_READ_AHEAD = 8 << 10, /* bytes; a smaller file is not worth a thread, */
    MAX_READ_AHEAD = 32 << 20,  /* and several larger ones not the memory */
};

/* A file on its way. */
struct errand {
    struct pass *pass;
    struct file file;
    struct texts order_fields; /* as they were when it set out */
    struct worker_thread worker_thread;
    struct arena arena;
    struct outcome outcome;
};

static void *read_errand(void *context)
{
    struct errand *errand = context;
    pass_read(errand->pass, &errand->arena, &errand->file, &errand->order_fields, &errand->outcome);
    return NULL;
}

static void settle(struct errand *errand)
{
    const struct importer *importer = errand->pass->importer;
    if (errand->order_fields.count != importer->order_fields.count) { /* a schema came in between */
        errand->order_fields = importer->order_fields;
        read_errand(errand);
    }
    pass_settle(errand->pass, &errand->file, &errand->outcome);
}

/* Settles the oldest errands, in the sequence of their files, until so many are left. */
static void catch_up(struct importer *importer, size_t left)
{
    while (importer->started - importer->finished > left) {
        struct errand *errand = &importer->errands[importer->finished++ % MAX_ERRANDS];
        const bool goes_on = importer_goes_on(importer, &errand->file, errand->file.start);
        worker_thread_wait(&errand->worker_thread);
        if (goes_on)
            settle(errand);
        arena_release(&errand->arena);
    }
}

/* The errand takes a copy of the file, so what leads to other files in memory must be read at once. */
static bool may_read_ahead(const struct file *file)
{
    return file->size >= LEAST_READ_AHEAD && file->size <= MAX_READ_AHEAD && !file->archive && !file->next;
}

void errands_send(struct pass *pass, const struct file *file)
{
    struct importer *importer = pass->importer;
    const bool is_ahead = may_read_ahead(file);
    catch_up(importer, is_ahead ? core_count() : 0);
    if (importer->stopped || (!is_ahead && !importer_goes_on(importer, file, file->start)))
        return;
    if (!importer->errands)
        importer->errands = NEW(importer->arena, struct errand, MAX_ERRANDS);
    struct errand *errand = &importer->errands[importer->started++ % MAX_ERRANDS];
    *errand = (struct errand){.pass = pass, .file = *file, .order_fields = importer->order_fields};
    if (is_ahead) {
        errand->file.path = arena_copy(&errand->arena, file->path);
        errand->file.bytes = arena_copy_part(&errand->arena, file->bytes, file->size);
        worker_thread_start(&errand->worker_thread, read_errand, errand);
    } else {
        read_errand(errand);
        catch_up(importer, 0);
    }
}

void errands_finish(struct importer *importer)
{
    catch_up(importer, 0);
}

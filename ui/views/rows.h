/* What the views share for filling their tables. In any view, read_x() is a cell reader: a column's `read`,
 * which gives its cell for `at.row`. `at.variant` is the column's argument; x_at() gets the row's x. */
#pragma once

#include <string.h>

#include "ui/table/table.h"

/* The variants of a cell reader that gives either a stable name, or the friendlier form that people see. */
enum { AS_NAME, AS_DISPLAYED };

/* In the initialiser of a column of tests' names: they get what 80 columns leave beside two values, a change
 * and a sparkline. */
#define TEST_NAME_LAYOUT .min_width = 38, .grouping = GROUP_BY_WORDS

/* As TABLE_OF(), with a function that identifies each row for a cursor. */
#define IDENTIFIED_TABLE_OF(array, function) \
    ((struct table){.columns = (array), .column_count = COUNT_OF(array), .identify = (function)})

/* Appends a new row of `type`, which the further arguments initialise. */
#define ADD_ROW(arena, table, type, ...) \
    (*PUSH(arena, &(table)->rows) = memcpy(NEW(arena, type, 1), &(type){__VA_ARGS__}, sizeof(type)))

/* The member of `type` at a byte offset in `object`, for a cell reader whose variants are offsets. */
#define MEMBER_AT(type, object, offset) (*(type const *)(const void *)((const char *)(object) + (offset)))

static inline struct cell read_string_member(struct cell_context at)
{
    return text_cell(MEMBER_AT(const char *, at.row, at.variant));
}

static inline struct cell read_count_member(struct cell_context at)
{
    return count_cell(MEMBER_AT(size_t, at.row, at.variant));
}

static inline struct cell read_number_member(struct cell_context at)
{
    return value_cell(MEMBER_AT(double, at.row, at.variant), "");
}

/* In a column's initialiser: shows a text, a count or a unitless number of `struct tag` just as it is. */
#define READ_MEMBER(tag, member) \
    .read = READER_FOR(((struct tag *)0)->member), .variant = offsetof(struct tag, member)
#define READER_FOR(x) \
    _Generic(x, const char * : read_string_member, size_t : read_count_member, double : read_number_member)

/* A table's `identify` for rows that stay where they are when the table is rebuilt. */
static inline uint64_t identify_by_address(const void *row)
{
    return (uintptr_t)row;
}

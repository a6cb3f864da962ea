#!/bin/sh
# wordcount.sh [FOLDER]: makes a small git repository for trying `benchtop run` and `benchtop bisect`.
# It has eight commits from the tag v1.0 to main, one of which slows the benchmark, and a branch
# small-table, which slows it again. `make` builds ./bench. FOLDER is ./wordcount unless it is given.
set -eu

folder=${1:-wordcount}
mkdir -- "$folder"
cd -- "$folder"

# With a fixed author and dates, and without the user's configuration, everyone gets the same hashes.
# shellcheck disable=SC2046
unset $(git rev-parse --local-env-vars) GIT_DEFAULT_HASH
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME='benchtop sample' GIT_AUTHOR_EMAIL=sample@example.org
export GIT_COMMITTER_NAME="$GIT_AUTHOR_NAME" GIT_COMMITTER_EMAIL="$GIT_AUTHOR_EMAIL"
day=10

# commit SUBJECT
commit() {
    day=$((day + 1))
    export GIT_AUTHOR_DATE="2026-05-${day}T12:00:00Z" GIT_COMMITTER_DATE="2026-05-${day}T12:00:00Z"
    git add .
    git commit -q -m "$1"
}

# edit FILE SED-SCRIPT
edit() {
    sed "$2" "$1" >"$1.new"
    mv "$1.new" "$1"
}

git init -q --template=
git symbolic-ref HEAD refs/heads/main

echo /bench >.gitignore

cat >Makefile <<'EOF'
bench: bench.c words.c
	$(CC) -O1 -fno-inline -fno-omit-frame-pointer -o $@ bench.c
EOF

cat >words.c <<'EOF'
enum { BUCKETS = 4096, MAX_WORDS = 4096 };

struct word {
    const char *letters;
    int length, count;
    struct word *next;
};

static struct word words[MAX_WORDS], *buckets[BUCKETS];
static int word_count;

static unsigned hash_word(const char *letters, int length)
{
    unsigned hash = 0;
    for (int i = 0; i < length; i++)
        hash = hash * 31 + letters[i];
    return hash;
}

static struct word *find_word(struct word *word, const char *letters, int length)
{
    for (; word; word = word->next) {
        int same = 0;
        while (same < length && word->letters[same] == letters[same])
            same++;
        if (same == length && word->length == length)
            break;
    }
    return word;
}

static void add_word(const char *letters, int length)
{
    struct word **bucket = &buckets[hash_word(letters, length) % BUCKETS];
    struct word *word = find_word(*bucket, letters, length);
    if (!word) {
        word = &words[word_count++];
        *word = (struct word){letters, length, 0, *bucket};
        *bucket = word;
    }
    word->count++;
}

int count_words(const char *text)
{
    while (*text) {
        int length = 0;
        while (text[length] > ' ')
            length++;
        add_word(text, length);
        text += length + 1;
    }
    return word_count;
}
EOF

cat >bench.c <<'EOF'
/* Prints samples of the CPU time that it takes to count the words of a text, as CSV. */
#include <stdio.h>
#include <time.h>

#include "words.c"

enum { WORDS = 4000, LETTERS = 3, SAMPLES = 5, REPEATS = 4 };

static char text[WORDS * (LETTERS + 1) + 1];

int main(void)
{
    unsigned seed = 1;
    for (int i = 0; i < WORDS * (LETTERS + 1); i++) {
        seed = seed * 1103515245 + 12345;
        text[i] = i % (LETTERS + 1) == LETTERS ? ' ' : 'a' + (seed >> 16) % 9;
    }
    int distinct = count_words(text); /* a warm-up */
    puts("test,cpu_time (ms)");
    for (int sample = 0; sample < SAMPLES; sample++) {
        clock_t start = clock();
        for (int i = 0; i < REPEATS; i++)
            distinct = count_words(text);
        printf("count_words,%.3f\n", 1000.0 * (clock() - start) / CLOCKS_PER_SEC);
    }
    return distinct == 0;
}
EOF
commit 'Count the words of a text'
git tag v1.0

echo 'Counts how often each word occurs in a text. Run `make && ./bench`.' >README
commit 'Add a README'

edit words.c 's/^        add_word(text, length);/        if (length > 0)\
            add_word(text, length);/'
commit 'Skip repeated spaces'

edit words.c 's/text += length + 1;/text += length + (text[length] != 0);/'
commit 'Stop at the end of the last word'

# Words with the same sum of letters now share a bucket.
edit words.c 's/hash = hash \* 31 + letters\[i\];/hash += letters[i];/'
commit 'Simplify the hash function'

edit words.c 's/^    if (!word) {/    if (!word \&\& word_count == MAX_WORDS)\
        return;\
&/'
commit 'Drop new words when the table is full'

edit words.c 's|^int count_words|/* Returns the number of distinct words so far. */\
&|'
commit 'Document count_words'

printf '\nclean:\n\trm -f bench\n' >>Makefile
commit 'Add make clean'

git checkout -q -b small-table
edit words.c 's/BUCKETS = 4096/BUCKETS = 4/'
commit 'Save memory with fewer buckets'
git checkout -q main

echo "Made the repository $folder"

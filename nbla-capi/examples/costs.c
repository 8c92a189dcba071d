// Times calls by name on a small array, as costs.rs does from Rust, and DLPack exchanges of two sizes.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <nbla.h>

enum { ROUNDS = 50, REPEATS = 2000 };

static void check(nbla_status status) {
    if (status != NBLA_OK) {
        fprintf(stderr, "%s\n", nbla_last_error());
        exit(EXIT_FAILURE);
    }
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

// Prints the time of one `work`, in the fastest round.
static void report(const char *label, void (*work)(void *), void *subject) {
    double best = 1e300;
    for (int round = 0; round < ROUNDS; round++) {
        double start = nanoseconds();
        for (int repeat = 0; repeat < REPEATS; repeat++) work(subject);
        double time = (nanoseconds() - start) / REPEATS;
        best = time < best ? time : best;
    }
    printf("%-24s %6.0f ns\n", label, best);
}

static void call(const char *name, nbla_variable *x, const char *arguments) {
    nbla_variable *y;
    check(nbla_call(name, &x, 1, arguments, &y, 1));
    nbla_variable_free(y);
}

static void relu(void *x) { call("relu", x, NULL); }

static void sum(void *x) { call("sum", x, "{\"axes\": [0], \"keep_dims\": true}"); }

static void exchange(void *array) {
    struct DLManagedTensorVersioned *tensor;
    nbla_array *back;
    check(nbla_array_to_dlpack(array, &tensor));
    check(nbla_array_from_dlpack(tensor, false, &back));
    nbla_array_free(back);
}

static nbla_array *ones(int64_t bytes) {
    nbla_array *repeated, *dense;
    check(nbla_array_full(NBLA_F32, (int64_t[]){bytes / 4}, 1, 1, &repeated));
    check(nbla_array_contiguous(repeated, &dense));
    nbla_array_free(repeated);
    return dense;
}

int main(void) {
    nbla_array *small = ones(64), *kibibyte = ones(1 << 10), *gibibyte = ones(1 << 30);
    nbla_variable *x;
    check(nbla_variable_new(small, false, &x));
    report("relu by name", relu, x);
    report("sum by name", sum, x);
    report("exchange of 1 KiB", exchange, kibibyte);
    report("exchange of 1 GiB", exchange, gibibyte);
    nbla_variable_free(x);
    nbla_array_free(small), nbla_array_free(kibibyte), nbla_array_free(gibibyte);
    return EXIT_SUCCESS;
}

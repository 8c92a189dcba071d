// Trains a small classifier on MNIST, and prints its accuracy on the test images.
//
//     mnist FOLDER [STEPS]
//
// FOLDER holds the four unpacked files. The default number of steps is one pass over the training images.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <nbla.h>

enum { SIDE = 28, PIXELS = SIDE * SIDE, FEATURES = PIXELS / 4, HIDDEN = 64, CLASSES = 10, BATCH = 100 };
enum { TRAINING_IMAGES = 60000, TEST_IMAGES = 10000 };

static void check(nbla_status status) {
    if (status != NBLA_OK) {
        fprintf(stderr, "%s\n", nbla_last_error());
        exit(EXIT_FAILURE);
    }
}

// The `size` bytes that follow the header of a file.
static uint8_t *read_file(const char *folder, const char *name, long header, size_t size) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = malloc(size);
    if (!file || !bytes || fseek(file, header, SEEK_SET) != 0 || fread(bytes, 1, size, file) != size) {
        fprintf(stderr, "cannot read %zu bytes from %s\n", size, path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return bytes;
}

// A variable of bytes, with `width` of them for each image of a batch.
static nbla_variable *batch_of(const uint8_t *bytes, int batch, int64_t width) {
    nbla_array *array;
    nbla_variable *variable;
    check(nbla_array_new(NBLA_U8, (int64_t[]){BATCH, width}, 2, bytes + batch * BATCH * width, BATCH * width, &array));
    check(nbla_variable_new(array, false, &variable));
    nbla_array_free(array);
    return variable;
}

// Calls a function, and frees its inputs. The second and the third may be null.
static nbla_variable *call(const char *name, nbla_variable *a, nbla_variable *b, nbla_variable *c, const char *json) {
    nbla_variable *inputs[] = {a, b, c}, *output;
    check(nbla_call(name, inputs, 3, json, &output, 1));
    for (int i = 0; i < 3; i++) nbla_variable_free(inputs[i]);
    return output;
}

static nbla_variable *affine(nbla_variable *x, int64_t inputs, int64_t outputs, nbla_parameters *p, const char *name) {
    char initializer[64];
    snprintf(initializer, sizeof initializer, "{\"normal\": %f}", sqrt(2.0 / inputs));
    nbla_parameters *scope;
    nbla_variable *weight, *bias;
    check(nbla_parameters_scope(p, name, &scope));
    check(nbla_parameters_get_or_create(scope, "W", (int64_t[]){inputs, outputs}, 2, initializer, true, &weight));
    check(nbla_parameters_get_or_create(scope, "b", &outputs, 1, NULL, true, &bias));
    nbla_parameters_free(scope);
    return call("affine", x, weight, bias, NULL);
}

static nbla_variable *model(nbla_variable *h, nbla_parameters *parameters) {
    h = call("cast", h, NULL, NULL, "{\"dtype\": \"f32\"}");
    h = call("reshape", h, NULL, NULL, "{\"shape\": [1, -1, 28, 28]}");
    h = call("average_pooling", h, NULL, NULL, "{\"kernel\": [2, 2]}");
    h = call("reshape", h, NULL, NULL, "{\"shape\": [-1, 196]}");
    h = call("mul_scalar", h, NULL, NULL, "{\"val\": 0.004}");
    h = call("relu", affine(h, FEATURES, HIDDEN, parameters, "hidden"), NULL, NULL, NULL);
    return affine(h, HIDDEN, CLASSES, parameters, "output");
}

static void train(const char *folder, int steps, nbla_parameters *parameters) {
    uint8_t *images = read_file(folder, "train-images-idx3-ubyte", 16, TRAINING_IMAGES * PIXELS);
    uint8_t *labels = read_file(folder, "train-labels-idx1-ubyte", 8, TRAINING_IMAGES);
    nbla_solver *solver;
    check(nbla_solver_new("Adam", NULL, parameters, &solver));
    for (int step = 0; step < steps; step++) {
        int batch = step % (TRAINING_IMAGES / BATCH);
        nbla_variable *logits = model(batch_of(images, batch, PIXELS), parameters);
        nbla_variable *losses = call("softmax_cross_entropy", logits, batch_of(labels, batch, 1), NULL, NULL);
        nbla_variable *loss = call("mean", losses, NULL, NULL, NULL);
        check(nbla_solver_set_learning_rate(solver, 0.03 * (steps - step) / steps));
        check(nbla_solver_minimize(solver, loss));
        nbla_variable_free(loss);
    }
    nbla_solver_free(solver);
    free(images);
    free(labels);
}

static double accuracy(const char *folder, nbla_parameters *parameters) {
    uint8_t *images = read_file(folder, "t10k-images-idx3-ubyte", 16, TEST_IMAGES * PIXELS);
    uint8_t *labels = read_file(folder, "t10k-labels-idx1-ubyte", 8, TEST_IMAGES);
    int right = 0;
    check(nbla_set_grad_enabled(false));
    for (int batch = 0; batch < TEST_IMAGES / BATCH; batch++) {
        nbla_variable *logits = model(batch_of(images, batch, PIXELS), parameters);
        nbla_variable *best = call("max", logits, NULL, NULL, "{\"axes\": [1], \"only_index\": true}");
        nbla_array *guesses;
        const void *data;
        check(nbla_variable_value(best, &guesses));
        check(nbla_array_data(guesses, NBLA_I32, &data));
        for (int i = 0; i < BATCH; i++) right += ((const int32_t *)data)[i] == labels[batch * BATCH + i];
        nbla_array_free(guesses);
        nbla_variable_free(best);
    }
    free(images);
    free(labels);
    return (double)right / TEST_IMAGES;
}

int main(int argc, char **argv) {
    int steps = argc == 3 ? atoi(argv[2]) : TRAINING_IMAGES / BATCH;
    if (argc < 2 || argc > 3 || steps <= 0) {
        fprintf(stderr, "usage: mnist FOLDER [STEPS]\n");
        return EXIT_FAILURE;
    }
    nbla_parameters *parameters;
    check(nbla_parameters_new(0, &parameters));
    train(argv[1], steps, parameters);
    printf("accuracy %.4f\n", accuracy(argv[1], parameters));
    nbla_parameters_free(parameters);

    size_t live;
    check(nbla_live_handles(&live));
    printf("live handles %zu\n", live);
    return EXIT_SUCCESS;
}

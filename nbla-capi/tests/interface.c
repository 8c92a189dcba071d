// The interface as a C program sees it. It reads affine.nntxt and writes its files in the current folder.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <nbla.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == NBLA_OK)
#define FAILS(call, status, cause) EXPECT((call) == (status) && strstr(nbla_last_error(), cause))
#define SHAPE(...) (int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)

static void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nthe last error is: %s\n", line, condition, nbla_last_error());
        exit(EXIT_FAILURE);
    }
}

// Frees the text.
static bool contains(char *text, const char *part) {
    bool found = strstr(text, part);
    OK(nbla_string_free(text));
    return found;
}

// Frees the array.
static bool holds(nbla_array *array, const float values[6]) {
    const void *data;
    int64_t size;
    OK(nbla_array_size(array, &size));
    OK(nbla_array_data(array, NBLA_F32, &data));
    bool same = size == 6 && memcmp(data, values, 6 * sizeof *values) == 0;
    OK(nbla_array_free(array));
    return same;
}

static double item(nbla_variable *variable) {
    double value;
    OK(nbla_variable_item(variable, &value));
    return value;
}

// [[1, 2, 3], [4, 5, 6]], and a leaf of it that needs a gradient.
static nbla_array *matrix;
static nbla_variable *x;

static void arrays_have_64_bit_shapes_and_checked_data(void) {
    nbla_array *huge, *reshaped, *whole;
    int64_t shape[NBLA_MAX_RANK];
    size_t rank;
    OK(nbla_array_full(NBLA_BF16, SHAPE(5000000000, 6), 1, &huge));
    OK(nbla_array_reshape(huge, SHAPE(3, -1), &reshaped));
    OK(nbla_array_shape(reshaped, shape, NBLA_MAX_RANK, &rank));
    EXPECT(rank == 2 && shape[0] == 3 && shape[1] == 10000000000);

    nbla_dtype dtype;
    const void *data;
    OK(nbla_array_cast(matrix, NBLA_I64, &whole));
    OK(nbla_array_dtype(whole, &dtype));
    OK(nbla_array_data(whole, NBLA_I64, &data));
    EXPECT(dtype == NBLA_I64 && ((const int64_t *)data)[5] == 6);
    FAILS(nbla_array_data(whole, NBLA_F64, &data), NBLA_WRONG_DTYPE, "holds i64, not f64");
    nbla_array_free(huge), nbla_array_free(reshaped), nbla_array_free(whole);
}

static void data_is_row_major_whatever_the_layout(void) {
    nbla_variable *transposed;
    nbla_array *value;
    OK(nbla_call("transpose", &x, 1, "{\"axes\": [1, 0]}", &transposed, 1));
    OK(nbla_variable_value(transposed, &value));
    nbla_variable_free(transposed);
    EXPECT(holds(value, (float[]){1, 4, 2, 5, 3, 6}));
}

static void bad_arrays_are_refused(void) {
    nbla_array *result = NULL;
    int64_t shape[40] = {0};
    size_t rank;
    double value = 0;
    FAILS(nbla_array_new(NBLA_F64, SHAPE(2), &value, sizeof value, &result), NBLA_FAILED, "needs 16 bytes, not 8");
    FAILS(nbla_array_new(NBLA_F64, SHAPE(1), NULL, 8, &result), NBLA_NULL_POINTER, "`data` is null");
    FAILS(nbla_array_full(99, SHAPE(2), 0, &result), NBLA_INVALID_ARGUMENT, "`dtype` is 99");
    FAILS(nbla_array_full(NBLA_F32, SHAPE(2, -3), 0, &result), NBLA_INVALID_ARGUMENT, "has the size -3");
    FAILS(nbla_array_full(NBLA_F32, shape, 40, 0, &result), NBLA_INVALID_ARGUMENT, "at most 32 axes");
    FAILS(nbla_array_full(NBLA_F32, SHAPE(INT64_MAX, 2), 0, &result), NBLA_FAILED, "too large");
    FAILS(nbla_array_full(NBLA_F32, SHAPE(2), 0, NULL), NBLA_NULL_POINTER, "nbla_array_full: `result` is null");
    FAILS(nbla_array_reshape(matrix, SHAPE(4, -1), &result), NBLA_FAILED, "6 elements");
    FAILS(nbla_array_shape(matrix, shape, 1, &rank), NBLA_INVALID_ARGUMENT, "2 results need room, not 1");
    FAILS(nbla_array_item(matrix, &value), NBLA_FAILED, "exactly one element");
    FAILS(nbla_device_release_idle_memory(-1), NBLA_INVALID_ARGUMENT, "no nbla_device");
    EXPECT(result == NULL);
}

static void every_function_and_solver_is_listed(void) {
    size_t count;
    char *name, *description;
    OK(nbla_function_count(&count));
    EXPECT(count > 200);
    for (size_t index = 0; index < count; index++) {
        OK(nbla_function_name(index, &name));
        OK(nbla_function_describe(name, &description));
        EXPECT(contains(description, name));
        nbla_string_free(name);
    }
    FAILS(nbla_function_name(count, &name), NBLA_INVALID_ARGUMENT, "past the end");

    nbla_parameters *parameters;
    nbla_solver *solver;
    OK(nbla_parameters_new(0, &parameters));
    OK(nbla_solver_count(&count));
    for (size_t index = 0; index < count; index++) {
        OK(nbla_solver_name(index, &name));
        OK(nbla_solver_new(name, NULL, parameters, &solver));
        nbla_string_free(name), nbla_solver_free(solver);
    }
    FAILS(nbla_solver_new("Eve", NULL, parameters, &solver), NBLA_UNKNOWN_NAME, "no solver `Eve`");
    FAILS(nbla_solver_new("Adam", "{\"rate\": 1}", parameters, &solver), NBLA_FAILED, "rate");
    nbla_parameters_free(parameters);
}

static void bad_calls_are_refused(void) {
    nbla_variable *y[3] = {NULL};
    size_t count;
    char *text;
    FAILS(nbla_call("rellu", &x, 1, NULL, y, 1), NBLA_UNKNOWN_NAME, "the nearest is `relu`");
    FAILS(nbla_function_describe("rellu", &text), NBLA_UNKNOWN_NAME, "no function `rellu`");
    FAILS(nbla_call("\xff", &x, 1, NULL, y, 1), NBLA_INVALID_ARGUMENT, "`name` is not UTF-8");
    FAILS(nbla_call("relu", NULL, 1, NULL, y, 1), NBLA_NULL_POINTER, "`inputs` is null");
    FAILS(nbla_call("relu", &x, SIZE_MAX, NULL, y, 1), NBLA_INVALID_ARGUMENT, "cannot have");
    FAILS(nbla_call("add2", (nbla_variable *[]){x, NULL}, 2, NULL, y, 1), NBLA_FAILED, "is missing");
    FAILS(nbla_call("sum", &x, 1, "{axes: 1}", y, 1), NBLA_INVALID_ARGUMENT, "not a JSON object");
    FAILS(nbla_call("sum", &x, 1, "[1]", y, 1), NBLA_INVALID_ARGUMENT, "not a JSON object");
    FAILS(nbla_call("sum", &x, 1, "{\"axis\": 1}", y, 1), NBLA_FAILED, "`axis` is not one of the arguments");
    FAILS(nbla_call("sum", &x, 1, "{\"axes\": \"all\"}", y, 1), NBLA_FAILED, "must be a whole number");
    FAILS(nbla_call("sum", &x, 1, "{\"axes\": [2]}", y, 1), NBLA_FAILED, "out of range");
    FAILS(nbla_call("affine", (nbla_variable *[]){x, x}, 2, NULL, y, 1), NBLA_FAILED, "f32[2, 3], f32[2, 3]");
    FAILS(nbla_call("relu", &x, 1, NULL, y, 2), NBLA_FAILED, "2 outputs were asked for");
    FAILS(nbla_call_all("split", &x, 1, "{\"axis\": 1}", y, 2, &count), NBLA_INVALID_ARGUMENT, "3 results need room");
    FAILS(nbla_forward(y, 1), NBLA_NULL_POINTER, "`outputs[0]` is null");
    EXPECT(y[0] == NULL);

    OK(nbla_call_all("split", &x, 1, NULL, y, 3, &count));
    EXPECT(count == 2 && y[2] == NULL);
    nbla_variable_free(y[0]), nbla_variable_free(y[1]);
}

static void backward_adds_gradients_up_unless_they_are_off(void) {
    nbla_variable *square, *constant;
    nbla_array *gradient;
    OK(nbla_call("mul2", (nbla_variable *[]){x, x}, 2, NULL, &square, 1));
    FAILS(nbla_backward(square, NULL, true), NBLA_FAILED, "element");
    OK(nbla_backward(square, matrix, true));
    OK(nbla_backward(square, matrix, false));
    OK(nbla_variable_grad(x, &gradient));
    EXPECT(holds(gradient, (float[]){4, 16, 36, 64, 100, 144}));
    OK(nbla_variable_zero_grad(x));
    OK(nbla_variable_grad(x, &gradient));
    EXPECT(gradient == NULL);

    bool need_grad;
    OK(nbla_set_grad_enabled(false));
    OK(nbla_call("relu", &x, 1, NULL, &constant, 1));
    OK(nbla_set_grad_enabled(true));
    OK(nbla_variable_need_grad(constant, &need_grad));
    EXPECT(!need_grad);
    nbla_variable_free(square), nbla_variable_free(constant);
}

static void a_static_graph_runs_again_with_new_inputs(void) {
    nbla_variable *input, *sum;
    nbla_array *ones;
    OK(nbla_set_auto_forward(false));
    OK(nbla_variable_placeholder(NBLA_F32, SHAPE(2, 3), false, &input));
    OK(nbla_call("sum", &input, 1, NULL, &sum, 1));
    FAILS(nbla_forward(&sum, 1), NBLA_FAILED, "placeholder");
    OK(nbla_variable_set(input, matrix));
    OK(nbla_forward(&sum, 1));
    EXPECT(item(sum) == 21);
    OK(nbla_array_full(NBLA_F32, SHAPE(2, 3), 1, &ones));
    OK(nbla_variable_set(input, ones));
    OK(nbla_forward(&sum, 1));
    EXPECT(item(sum) == 6);
    OK(nbla_set_auto_forward(true));
    nbla_variable_free(input), nbla_variable_free(sum), nbla_array_free(ones);
}

static void parameters_are_trained_saved_and_loaded(void) {
    nbla_parameters *trained, *loaded;
    nbla_solver *solver;
    nbla_variable *w, *square, *stored;
    char *name;
    OK(nbla_parameters_new(0, &trained));
    OK(nbla_solver_new("Sgd", "{\"lr\": 0.25}", trained, &solver));
    FAILS(nbla_parameters_get_or_create(trained, "w", NULL, 0, "{\"uniform\": 1}", true, &w),
          NBLA_INVALID_ARGUMENT, "low");
    OK(nbla_parameters_get_or_create(trained, "a/w", NULL, 0, "{\"constant\": 4}", true, &w));
    OK(nbla_call("mul2", (nbla_variable *[]){w, w}, 2, NULL, &square, 1));
    OK(nbla_backward(square, NULL, false));
    OK(nbla_solver_set_weight_decay(solver, 1));
    OK(nbla_solver_update(solver));
    EXPECT(item(w) == 4 - 0.25 * (8 + 4));
    FAILS(nbla_solver_update(solver), NBLA_FAILED, "has a gradient");

    OK(nbla_parameters_save(trained, "parameters.safetensors"));
    OK(nbla_parameters_new(1, &loaded));
    FAILS(nbla_parameters_load(loaded, "absent.safetensors"), NBLA_FAILED, "absent.safetensors");
    OK(nbla_parameters_load(loaded, "parameters.safetensors"));
    OK(nbla_parameters_name(loaded, 0, &name));
    OK(nbla_parameters_get(loaded, name, &stored));
    EXPECT(contains(name, "a/w") && item(stored) == 1);
    FAILS(nbla_parameters_get(loaded, "w", &stored), NBLA_UNKNOWN_NAME, "no parameter `w`");
    nbla_parameters_free(trained), nbla_parameters_free(loaded), nbla_solver_free(solver);
    nbla_variable_free(w), nbla_variable_free(square), nbla_variable_free(stored);
}

static void a_model_is_loaded_run_trained_and_saved(void) {
    nbla_model *model, *stored;
    nbla_parameters *parameters;
    nbla_solver *solver;
    nbla_array *values;
    nbla_variable *input, *y[2];
    char *text;
    FAILS(nbla_model_load("absent.nnp", &model), NBLA_FAILED, "absent.nnp");
    OK(nbla_model_load("affine.nntxt", &model));
    OK(nbla_model_describe(model, &text));
    EXPECT(contains(text, "\"name\": \"y\""));
    OK(nbla_array_new(NBLA_F32, SHAPE(1, 2), (float[]){3, 4}, 2 * sizeof(float), &values));
    OK(nbla_variable_new(values, false, &input));
    FAILS(nbla_model_call(model, &x, 1, false, y, 1), NBLA_FAILED, "[2, 3]");
    FAILS(nbla_model_call(model, &input, 1, false, y, 2), NBLA_FAILED, "2 outputs were asked for");
    FAILS(nbla_model_call(model, (nbla_variable *[]){NULL}, 1, false, y, 1), NBLA_NULL_POINTER, "`inputs[0]` is null");
    OK(nbla_model_call(model, &input, 1, true, &y[0], 1));
    EXPECT(item(y[0]) == 11.5);

    OK(nbla_model_parameters(model, &parameters));
    OK(nbla_solver_new("Sgd", "{\"lr\": 1}", parameters, &solver));
    OK(nbla_solver_minimize(solver, y[0]));
    OK(nbla_model_save(model, "trained.nnp"));
    OK(nbla_model_load("trained.nnp", &stored));
    OK(nbla_model_call(stored, &input, 1, false, &y[1], 1));
    EXPECT(item(y[1]) == 11.5 - (3 * 3 + 4 * 4 + 1));
    nbla_model_free(model), nbla_model_free(stored), nbla_parameters_free(parameters), nbla_solver_free(solver);
    nbla_array_free(values), nbla_variable_free(input), nbla_variable_free(y[0]), nbla_variable_free(y[1]);
}

static nbla_status call_on_x(void *name) {
    nbla_variable *y = NULL;
    nbla_status status = nbla_call(name, &x, 1, NULL, &y, 1);
    nbla_variable_free(y);
    return status;
}

static void the_profiler_names_what_ran(void) {
    nbla_profile *profile;
    char *text;
    FAILS(nbla_profile_run(call_on_x, "absent", &profile), NBLA_UNKNOWN_NAME, "no function `absent`");
    OK(nbla_profile_run(call_on_x, "tanh", &profile));
    OK(nbla_profile_text(profile, &text));
    EXPECT(contains(text, "tanh"));
    OK(nbla_profile_json(profile, &text));
    EXPECT(contains(text, "\"name\":\"tanh\""));
    OK(nbla_profile_save_trace(profile, "trace.json"));
    nbla_profile_free(profile);
}

static void an_export_keeps_its_memory_and_a_failed_import_releases_it(void) {
    nbla_array *repeated, *dense;
    struct DLManagedTensorVersioned *tensor;
    uint64_t before, during, after, idle, peak;
    OK(nbla_device_memory(NBLA_CPU, &before, &idle, &peak));
    OK(nbla_array_full(NBLA_U8, SHAPE(4096), 7, &repeated));
    OK(nbla_array_contiguous(repeated, &dense));
    OK(nbla_array_to_dlpack(dense, &tensor));
    nbla_array_free(repeated), nbla_array_free(dense);
    OK(nbla_device_memory(NBLA_CPU, &during, &idle, &peak));
    FAILS(nbla_array_from_dlpack(tensor, false, NULL), NBLA_NULL_POINTER, "`result` is null");
    OK(nbla_device_release_idle_memory(NBLA_CPU));
    OK(nbla_device_memory(NBLA_CPU, &after, &idle, &peak));
    EXPECT(during == before + 4096 && after == before && idle == 0);
}

int main(void) {
    uint32_t version;
    OK(nbla_abi_version(&version));
    EXPECT(version == NBLA_ABI_VERSION && *nbla_last_error() == 0);
    OK(nbla_array_new(NBLA_F32, SHAPE(2, 3), (float[]){1, 2, 3, 4, 5, 6}, 6 * sizeof(float), &matrix));
    OK(nbla_variable_new(matrix, true, &x));

    arrays_have_64_bit_shapes_and_checked_data();
    data_is_row_major_whatever_the_layout();
    bad_arrays_are_refused();
    every_function_and_solver_is_listed();
    bad_calls_are_refused();
    backward_adds_gradients_up_unless_they_are_off();
    a_static_graph_runs_again_with_new_inputs();
    parameters_are_trained_saved_and_loaded();
    a_model_is_loaded_run_trained_and_saved();
    the_profiler_names_what_ran();
    an_export_keeps_its_memory_and_a_failed_import_releases_it();

    size_t live;
    OK(nbla_live_handles(&live));
    EXPECT(live == 2);
    nbla_array_free(matrix), nbla_variable_free(x);
    return EXIT_SUCCESS;
}

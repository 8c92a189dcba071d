// Generated from nbla-capi/src by `NBLA_RENEW=1 cargo test -p nbla-capi`.

// The C interface of nbla.
//
// - Every function but nbla_last_error returns a status. Results go to the last parameters, which a failure
//   leaves as they were.
// - The caller owns each handle and each `char *` that it gets, and frees it once. They may be freed in any order.
// - Arguments are only borrowed for the call, except by the functions that free or that import a tensor.
// - A pointer must be null or valid, for its count if it has one. Strings are UTF-8.
// - Any thread may use a handle, and several may at once.

#ifndef NBLA_H
#define NBLA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    // The version of these declarations. Later versions only add to them.
    NBLA_ABI_VERSION = 2,
    // The most axes that an array may have.
    NBLA_MAX_RANK = 32,
};

// How a call ended. After any status but NBLA_OK, nbla_last_error says why.
typedef int32_t nbla_status;
enum {
    // It succeeded.
    NBLA_OK = 0,
    // A pointer that is needed is null.
    NBLA_NULL_POINTER = 1,
    // An unknown code, a negative size, an index out of range, too little room, or text that is not UTF-8 or JSON.
    NBLA_INVALID_ARGUMENT = 2,
    // An array holds another dtype than the one asked for.
    NBLA_WRONG_DTYPE = 3,
    // Nothing has the given name.
    NBLA_UNKNOWN_NAME = 4,
    // The operation could not be done: shapes or arguments that do not fit it, a bad file, too little memory.
    NBLA_FAILED = 5,
    // A fault in nbla itself.
    NBLA_INTERNAL_ERROR = 6,
};

// The type of an array's elements. A bool takes one byte.
typedef int32_t nbla_dtype;
enum {
    NBLA_F32 = 0,
    NBLA_F64 = 1,
    NBLA_F16 = 2,
    NBLA_BF16 = 3,
    NBLA_I8 = 4,
    NBLA_I16 = 5,
    NBLA_I32 = 6,
    NBLA_I64 = 7,
    NBLA_U8 = 8,
    NBLA_U16 = 9,
    NBLA_U32 = 10,
    NBLA_U64 = 11,
    NBLA_BOOL = 12,
};

// Where arrays live.
typedef int32_t nbla_device;
enum {
    NBLA_CPU = 0,
};

// An n-dimensional array. It never changes.
typedef struct nbla_array nbla_array;

// An array with a place in a graph: a leaf, or the result of a function.
typedef struct nbla_variable nbla_variable;

// A tree of named variables, or a view of one.
typedef struct nbla_parameters nbla_parameters;

// Updates the trainable parameters of a view.
typedef struct nbla_solver nbla_solver;

// A network with its parameters, as a file holds them.
typedef struct nbla_model nbla_model;

// The time that each function took.
typedef struct nbla_profile nbla_profile;

// The tensors that dlpack.h defines.
struct DLManagedTensor;
struct DLManagedTensorVersioned;

// A function of the caller's. It must return, not throw or jump.
typedef nbla_status (*nbla_callback)(void *context);

// ---- Errors ----

// Why this thread's last failed call failed, or an empty string. It lasts until the thread's next failure.
const char *nbla_last_error(void);

// ---- The library, its settings and its devices ----

// The NBLA_ABI_VERSION of the library. A program works with a library of its header's version or a later one.
nbla_status nbla_abi_version(uint32_t *result);

// How many handles and strings have been given out and not freed, by all threads.
nbla_status nbla_live_handles(size_t *result);

// Frees a string that nbla gave out, whose length must be as it was. Null is allowed.
nbla_status nbla_string_free(char *text);

// Seeds the random functions of the process. Without this, the seed comes from the system.
nbla_status nbla_seed(uint64_t seed);

// Sets how many threads a kernel may use. Zero means one for each core.
nbla_status nbla_set_threads(size_t count);

// Switches auto-forward for the process. It starts on. With it off, calls build a graph for nbla_forward to run.
nbla_status nbla_set_auto_forward(bool on);

// Whether auto-forward is on.
nbla_status nbla_auto_forward(bool *result);

// Switches gradients for this thread. They start on. With them off, no result needs a gradient or keeps a graph.
nbla_status nbla_set_grad_enabled(bool on);

// Whether gradients are on for this thread.
nbla_status nbla_grad_enabled(bool *result);

// The bytes that a device's arrays hold now, the bytes kept for reuse, and the most that arrays have held.
// Imported memory, and arrays of up to 64 bytes, are not counted.
nbla_status nbla_device_memory(nbla_device device, uint64_t *live, uint64_t *idle, uint64_t *peak);

// Returns the memory that a device keeps for reuse to the system, and restarts its peak.
nbla_status nbla_device_release_idle_memory(nbla_device device);

// ---- Arrays ----

// An array with a copy of `data`, which holds its elements in row-major order and must have exactly their bytes.
nbla_status nbla_array_new(
    nbla_dtype dtype,
    const int64_t *shape,
    size_t rank,
    const void *data,
    size_t bytes,
    nbla_array **result);

// An array with `value`, converted to `dtype`, in every position. It takes the memory of one element.
nbla_status nbla_array_full(nbla_dtype dtype, const int64_t *shape, size_t rank, double value, nbla_array **result);

// Frees the handle. Its memory lasts while other arrays, variables or exports use it. Null is allowed.
nbla_status nbla_array_free(nbla_array *array);

// The type of the elements.
nbla_status nbla_array_dtype(nbla_array *array, nbla_dtype *result);

// The size along each axis, and the number of axes. A capacity of NBLA_MAX_RANK is always enough.
nbla_status nbla_array_shape(nbla_array *array, int64_t *shape, size_t capacity, size_t *rank);

// The number of elements.
nbla_status nbla_array_size(nbla_array *array, int64_t *result);

// The elements in row-major order, to read until this handle is freed. `dtype` must be the array's.
// An array in another order is copied at the first call.
nbla_status nbla_array_data(nbla_array *array, nbla_dtype dtype, const void **result);

// The only element, of any dtype.
nbla_status nbla_array_item(nbla_array *array, double *result);

// The array as text. A large one is elided.
nbla_status nbla_array_text(nbla_array *array, char **result);

// The same elements in another shape, in which one size may be -1. Memory is shared where the layout allows.
nbla_status nbla_array_reshape(nbla_array *array, const int64_t *shape, size_t rank, nbla_array **result);

// The values converted to `dtype`.
nbla_status nbla_array_cast(nbla_array *array, nbla_dtype dtype, nbla_array **result);

// The same values in row-major memory, copied only if they are not already.
nbla_status nbla_array_contiguous(nbla_array *array, nbla_array **result);

// ---- DLPack ----

// Lends the array's memory, flagged read-only. It outlives the handle, until the tensor's deleter is called.
// The consumer calls that once, from any thread.
nbla_status nbla_array_to_dlpack(nbla_array *array, struct DLManagedTensorVersioned **result);

// Like nbla_array_to_dlpack, in the older form. That has no flags, but the consumer must not write.
nbla_status nbla_array_to_dlpack_unversioned(nbla_array *array, struct DLManagedTensor **result);

// Takes over a tensor, even on failure, and calls its deleter once, from any thread.
// With `copy`, that happens before this returns. Without, the array shares the memory unless it is misaligned, and
// nobody may write from the lowest element to the highest until the deleter is called. nbla never does.
nbla_status nbla_array_from_dlpack(struct DLManagedTensorVersioned *tensor, bool copy, nbla_array **result);

// Like nbla_array_from_dlpack, for the older form.
nbla_status nbla_array_from_dlpack_unversioned(struct DLManagedTensor *tensor, bool copy, nbla_array **result);

// ---- Variables and graphs ----

// A leaf with this value.
nbla_status nbla_variable_new(nbla_array *value, bool need_grad, nbla_variable **result);

// A leaf with no value yet, as the input of a static graph.
nbla_status nbla_variable_placeholder(
    nbla_dtype dtype,
    const int64_t *shape,
    size_t rank,
    bool need_grad,
    nbla_variable **result);

// Frees the handle. A graph keeps what it needs. Null is allowed.
nbla_status nbla_variable_free(nbla_variable *variable);

// The type of the elements.
nbla_status nbla_variable_dtype(nbla_variable *variable, nbla_dtype *result);

// Like nbla_array_shape. The shape is known before the value is computed.
nbla_status nbla_variable_shape(nbla_variable *variable, int64_t *shape, size_t capacity, size_t *rank);

// Whether a gradient can flow back through the variable.
nbla_status nbla_variable_need_grad(nbla_variable *variable, bool *result);

// The value, without a copy. In a static graph it is that of the last nbla_forward.
nbla_status nbla_variable_value(nbla_variable *variable, nbla_array **result);

// The only element of the value, of any dtype.
nbla_status nbla_variable_item(nbla_variable *variable, double *result);

// Gives a leaf a new value of the same shape and dtype.
nbla_status nbla_variable_set(nbla_variable *variable, nbla_array *value);

// The gradient that backward passes have added up in a leaf, or null if there is none.
nbla_status nbla_variable_grad(nbla_variable *variable, nbla_array **result);

// Discards the gradient.
nbla_status nbla_variable_zero_grad(nbla_variable *variable);

// The same value, with no gradient flowing back through it.
nbla_status nbla_variable_detach(nbla_variable *variable, nbla_variable **result);

// Computes results of a static graph, by running each of their ancestors once.
nbla_status nbla_forward(nbla_variable *const *outputs, size_t count);

// Adds the gradient of `output` to each leaf that needs one, starting from `seed`, which may be null if the output
// has one element. Without `retain_graph`, the values that the graph saved are released.
nbla_status nbla_backward(nbla_variable *output, nbla_array *seed, bool retain_graph);

// ---- Functions ----

// The number of functions.
nbla_status nbla_function_count(size_t *result);

// The name of the function with this number.
nbla_status nbla_function_name(size_t index, char **result);

// A JSON object with a function's name, category, summary, derivative, inputs, arguments, outputs and variants.
nbla_status nbla_function_describe(const char *name, char **result);

// Calls a function, and gives its first `output_count` outputs. An optional input may be null or left off.
// `arguments` is a JSON object, such as {"axes": [1], "keep_dims": true}, or null for the defaults.
nbla_status nbla_call(
    const char *name,
    nbla_variable *const *inputs,
    size_t input_count,
    const char *arguments,
    nbla_variable **outputs,
    size_t output_count);

// Like nbla_call, for all the outputs that the inputs and arguments lead to. It fails if they have no room.
nbla_status nbla_call_all(
    const char *name,
    nbla_variable *const *inputs,
    size_t input_count,
    const char *arguments,
    nbla_variable **outputs,
    size_t capacity,
    size_t *output_count);

// ---- Parameters ----

// An empty tree, whose initial values depend only on `seed` and on their full names.
nbla_status nbla_parameters_new(uint64_t seed, nbla_parameters **result);

// Frees the handle. The tree lasts while a view or a solver uses it. Null is allowed.
nbla_status nbla_parameters_free(nbla_parameters *parameters);

// A view of the subtree under `name`, which may hold slashes.
nbla_status nbla_parameters_scope(nbla_parameters *parameters, const char *name, nbla_parameters **result);

// A view whose parameters get no gradient.
nbla_status nbla_parameters_frozen(nbla_parameters *parameters, nbla_parameters **result);

// The f32 parameter `name`. Solvers update it if it is `trainable`. If it is new, `initializer` fills it:
// {"constant": value}, {"normal": sigma}, {"uniform": [low, high]}, {"orthogonal": gain}, or null for zeros.
nbla_status nbla_parameters_get_or_create(
    nbla_parameters *parameters,
    const char *name,
    const int64_t *shape,
    size_t rank,
    const char *initializer,
    bool trainable,
    nbla_variable **result);

// Like nbla_parameters_get_or_create. A new parameter has the dtype and the values of `initial`.
nbla_status nbla_parameters_get_or_create_from(
    nbla_parameters *parameters,
    const char *name,
    nbla_array *initial,
    bool trainable,
    nbla_variable **result);

// The parameter `name`, which must exist.
nbla_status nbla_parameters_get(nbla_parameters *parameters, const char *name, nbla_variable **result);

// The number of parameters in the view.
nbla_status nbla_parameters_count(nbla_parameters *parameters, size_t *result);

// The name of the parameter with this number, in the order of their creation.
nbla_status nbla_parameters_name(nbla_parameters *parameters, size_t index, char **result);

// Writes the view to a safetensors file, atomically.
nbla_status nbla_parameters_save(nbla_parameters *parameters, const char *path);

// Reads a safetensors file into the view, before or after its parameters are created. A failure changes nothing.
nbla_status nbla_parameters_load(nbla_parameters *parameters, const char *path);

// ---- Solvers ----

// The number of kinds of solver.
nbla_status nbla_solver_count(size_t *result);

// The name of the kind with this number.
nbla_status nbla_solver_name(size_t index, char **result);

// A solver for the trainable parameters of a view, those created later included. `name` and `arguments` are
// NNabla's, such as "Adam" and {"lr": 0.001, "beta1": 0.9}. Null arguments mean the defaults.
nbla_status nbla_solver_new(const char *name, const char *arguments, nbla_parameters *parameters, nbla_solver **result);

// Frees the handle. Null is allowed.
nbla_status nbla_solver_free(nbla_solver *solver);

// The learning rate of the next update.
nbla_status nbla_solver_learning_rate(nbla_solver *solver, double *result);

// Sets the learning rate.
nbla_status nbla_solver_set_learning_rate(nbla_solver *solver, double rate);

// Adds rate * w to each gradient. AdamW, SgdW and Lion subtract learning_rate * rate * w from the weight instead.
nbla_status nbla_solver_set_weight_decay(nbla_solver *solver, double rate);

// Before each update, shrinks all gradients by one factor until their joint Euclidean norm is at most `limit`.
nbla_status nbla_solver_clip_by_global_norm(nbla_solver *solver, double limit);

// Computes the gradients of `loss` for the solver's parameters only, and updates them.
nbla_status nbla_solver_minimize(nbla_solver *solver, nbla_variable *loss);

// Applies and consumes the gradients that nbla_backward has left in the parameters.
nbla_status nbla_solver_update(nbla_solver *solver);

// Discards the gradients of the solver's parameters.
nbla_status nbla_solver_zero_grad(nbla_solver *solver);

// ---- Model files ----

// Reads an .nnp file, or an .nntxt file that has its parameters in it.
nbla_status nbla_model_load(const char *path, nbla_model **result);

// Frees the handle. Null is allowed.
nbla_status nbla_model_free(nbla_model *model);

// A JSON object with the model's name, its inputs (name, dtype, and shape with -1 for the batch) and its outputs.
nbla_status nbla_model_describe(nbla_model *model, char **result);

// Runs the model at any batch size, and gives its first `output_count` outputs.
// Without `training`, dropout and batch statistics are off, and no result needs a gradient.
nbla_status nbla_model_call(
    nbla_model *model,
    nbla_variable *const *inputs,
    size_t input_count,
    bool training,
    nbla_variable **outputs,
    size_t output_count);

// The model's own parameters, which a solver can train further.
nbla_status nbla_model_parameters(nbla_model *model, nbla_parameters **result);

// Writes the model, atomically, in the format that the path's extension names, such as .nnp or .onnx.
nbla_status nbla_model_save(nbla_model *model, const char *path);

// ---- The profiler ----

// Calls `work` with `context`, and times each function and derivative that this thread computes meanwhile.
// It fails with the status of `work` unless that is NBLA_OK.
nbla_status nbla_profile_run(nbla_callback work, void *context, nbla_profile **result);

// Frees the handle. Null is allowed.
nbla_status nbla_profile_free(nbla_profile *profile);

// A table of the time of each function, the longest first.
nbla_status nbla_profile_text(nbla_profile *profile, char **result);

// The same as a JSON list of objects with name, parts, forward_seconds and backward_seconds.
nbla_status nbla_profile_json(nbla_profile *profile, char **result);

// Writes a trace that Perfetto and Chromium open.
nbla_status nbla_profile_save_trace(nbla_profile *profile, const char *path);

#ifdef __cplusplus
}
#endif

#endif

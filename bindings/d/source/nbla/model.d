/// Model files.
module nbla.model;

import std.json : JSONValue, parseJSON;

import nbla.c;
import nbla.handle;
import nbla.parameters;
import nbla.variable;

/// A network with its parameters, as a file holds them.
struct Model
{
    mixin Owning!nbla_model_free;

    /// Reads an `.nnp` file, or an `.nntxt` file that has its parameters in it.
    static Model load(string path, string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        return Model(caller.get!nbla_model_load(caller.text(path)));
    }

    /// Its name, inputs and outputs.
    JSONValue describe(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).get!nbla_model_describe(raw).parseJSON;
    }

    /// Runs the model at any batch size. It gives its first output, or a tuple of the first `count`.
    template run(size_t count = 1, bool training = false)
    {
        auto run(Inputs...)(Inputs inputs, string file = __FILE__, size_t line = __LINE__)
        {
            auto borrowed = handlesOf(inputs);
            nbla_variable*[count] outputs;
            Caller(file, line).run!nbla_model_call(raw, borrowed.ptr, borrowed.length, training, outputs.ptr, count);
            static if (count == 1)
                return Variable(outputs[0]);
            else
                return variablesOf(outputs);
        }
    }

    /// Like `run`, with gradients, and with dropout and batch statistics as the file has them.
    alias runTraining(size_t count = 1) = run!(count, true);

    /// The model's own parameters, which a solver can train further.
    Parameters parameters(string file = __FILE__, size_t line = __LINE__)
    {
        return Parameters(Caller(file, line).get!nbla_model_parameters(raw));
    }

    /// Writes the model in the format that the path's extension names.
    void save(string path, string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        caller.run!nbla_model_save(raw, caller.text(path));
    }
}

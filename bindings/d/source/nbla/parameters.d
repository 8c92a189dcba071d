/// Trees of named variables.
module nbla.parameters;

import std.json : JSONValue;

import nbla.array;
import nbla.c;
import nbla.handle;
import nbla.variable;

/// How a new parameter is filled. The default is zeros.
struct Initializer
{
    private string json;

    /// The same value everywhere.
    static Initializer constant(double value)
    {
        return Initializer(JSONValue(["constant": value]).toString);
    }

    /// Normally distributed around zero.
    static Initializer normal(double sigma)
    {
        return Initializer(JSONValue(["normal": sigma]).toString);
    }

    /// Uniform from `low` to `high`.
    static Initializer uniform(double low, double high)
    {
        return Initializer(JSONValue(["uniform": [low, high]]).toString);
    }

    /// A random orthogonal matrix, times `gain`.
    static Initializer orthogonal(double gain)
    {
        return Initializer(JSONValue(["orthogonal": gain]).toString);
    }
}

/// A tree of named variables, or a view of one.
struct Parameters
{
    mixin Owning!nbla_parameters_free;

    /// An empty tree, whose initial values depend only on `seed` and on their full names.
    static Parameters withSeed(ulong seed, string file = __FILE__, size_t line = __LINE__)
    {
        return Parameters(Caller(file, line).get!nbla_parameters_new(seed));
    }

    /// A view of the subtree under `name`.
    Parameters subtree(string name, string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        return Parameters(caller.get!nbla_parameters_scope(raw, caller.text(name)));
    }

    /// A view whose parameters get no gradient.
    Parameters frozen(string file = __FILE__, size_t line = __LINE__)
    {
        return Parameters(Caller(file, line).get!nbla_parameters_frozen(raw));
    }

    /// The `f32` parameter `name`, which `initializer` fills if it is new.
    Variable getOrCreate(string name, const long[] shape, Initializer initializer = Initializer.init,
            bool trainable = true, string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        return Variable(caller.get!nbla_parameters_get_or_create(
                raw, caller.text(name), shape.ptr, shape.length, caller.text(initializer.json), trainable));
    }

    /// The parameter `name`, which starts as `initial` if it is new.
    Variable getOrCreate(string name, Array initial, bool trainable = true,
            string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        return Variable(caller.get!nbla_parameters_get_or_create_from(raw, caller.text(name), initial.raw, trainable));
    }

    /// The parameter `name`, which must exist.
    Variable opIndex(string name, string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        return Variable(caller.get!nbla_parameters_get(raw, caller.text(name)));
    }

    /// The names in this view, in the order of their creation.
    string[] names(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).names!(nbla_parameters_count, nbla_parameters_name)(raw);
    }

    /// Writes this view to a safetensors file, atomically.
    void save(string path, string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        caller.run!nbla_parameters_save(raw, caller.text(path));
    }

    /// Reads a safetensors file into this view.
    void load(string path, string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        caller.run!nbla_parameters_load(raw, caller.text(path));
    }
}

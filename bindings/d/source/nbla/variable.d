/// Variables, forward and backward.
module nbla.variable;

import std.meta : Repeat;
import std.typecons : Tuple;

import nbla.array;
import nbla.c;
import nbla.functions : call;
import nbla.handle;

/// An array with a place in a graph: a leaf, or the result of a function.
struct Variable
{
    mixin Owning!nbla_variable_free;

    /// A leaf with this value.
    static Variable of(Array value, bool needGrad = false, string file = __FILE__, size_t line = __LINE__)
    {
        return Variable(Caller(file, line).get!nbla_variable_new(value.raw, needGrad));
    }

    /// A leaf with no value yet, as the input of a static graph.
    static Variable placeholder(const long[] shape, DType dtype = DType.f32,
            string file = __FILE__, size_t line = __LINE__)
    {
        return Variable(Caller(file, line).get!nbla_variable_placeholder(dtype, shape.ptr, shape.length, false));
    }

    /// The size along each axis.
    long[] shape(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).shape!nbla_variable_shape(raw);
    }

    /// Whether a gradient can flow back through this variable.
    bool needGrad(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).get!nbla_variable_need_grad(raw);
    }

    /// The value. In a static graph it is that of the last `forward`.
    Array value(string file = __FILE__, size_t line = __LINE__)
    {
        return Array(Caller(file, line).get!nbla_variable_value(raw));
    }

    /// The only element, of any dtype.
    double item(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).get!nbla_variable_item(raw);
    }

    /// Gives a leaf a new value of the same shape and dtype.
    void set(Array value, string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_variable_set(raw, value.raw);
    }

    /// The gradient that backward passes have added up in a leaf. It `isNull` if there is none.
    Array grad(string file = __FILE__, size_t line = __LINE__)
    {
        return Array(Caller(file, line).get!nbla_variable_grad(raw));
    }

    /// Discards the gradient.
    void zeroGrad(string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_variable_zero_grad(raw);
    }

    /// The same value, with no gradient flowing back through it.
    Variable detach(string file = __FILE__, size_t line = __LINE__)
    {
        return Variable(Caller(file, line).get!nbla_variable_detach(raw));
    }

    /// Computes this result of a static graph.
    void forward(string file = __FILE__, size_t line = __LINE__)
    {
        auto output = raw;
        Caller(file, line).run!nbla_forward(&output, 1);
    }

    /// Adds this result's gradient to each leaf that needs one. A result of one element needs no seed.
    void backward(Array seed = Array.init, bool retainGraph = false, string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_backward(raw, seed.raw, retainGraph);
    }

    /// Elementwise `+`, `-`, `*` and `/`, which broadcast.
    Variable opBinary(string operator)(Variable other, string file = __FILE__, size_t line = __LINE__)
    {
        enum name = ["+": "add2", "-": "sub2", "*": "mul2", "/": "div2"][operator];
        return call!(Variable, Variable)(name, this, other, file, line);
    }
}

/// Borrows the handle of each input, which is a variable or `null`.
package nbla_variable*[Inputs.length] handlesOf(Inputs...)(ref Inputs inputs)
{
    typeof(return) handles;
    static foreach (index, Input; Inputs)
        static if (!is(Input == typeof(null)))
            handles[index] = inputs[index].raw;
    return handles;
}

/// Takes over the handles. Unlike a static array, a tuple is destroyed even as a temporary.
package Tuple!(Repeat!(count, Variable)) variablesOf(size_t count)(nbla_variable*[count] handles)
{
    typeof(return) variables;
    static foreach (index; 0 .. count)
        variables[index] = Variable(handles[index]);
    return variables;
}

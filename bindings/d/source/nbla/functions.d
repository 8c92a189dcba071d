/// Every function of the catalogue, by name.
module nbla.functions;

import std.json : JSONOptions, JSONValue, parseJSON;

import nbla.c;
import nbla.handle;
import nbla.variable;

/// The names of all functions.
string[] functionNames(string file = __FILE__, size_t line = __LINE__)
{
    return Caller(file, line).names!(nbla_function_count, nbla_function_name);
}

/// A function's summary, inputs, arguments and outputs.
JSONValue describe(string name, string file = __FILE__, size_t line = __LINE__)
{
    auto caller = Caller(file, line);
    return caller.get!nbla_function_describe(caller.text(name)).parseJSON;
}

/**
The first output of a function.

`operands` are its inputs, with `null` for one that is left out, and then any arguments as JSON text or a `JSONValue`:
---
auto sums = call("sum", x, `{"axes": [1]}`);
---
*/
Variable call(Operands...)(string name, Operands operands, string file = __FILE__, size_t line = __LINE__)
{
    return callFor!(1, Operands)(name, operands, file, line)[0];
}

/// Like `call`, for a tuple of the first `count` outputs.
auto callFor(size_t count, Operands...)(string name, Operands operands,
        string file = __FILE__, size_t line = __LINE__)
{
    static if (Operands.length > 0 && is(Operands[$ - 1] : string) && !is(Operands[$ - 1] == typeof(null)))
        immutable string arguments = operands[$ - 1];
    else static if (Operands.length > 0 && is(Operands[$ - 1] : const JSONValue))
        immutable arguments = operands[$ - 1].toString(JSONOptions.specialFloatLiterals);
    static if (is(typeof(arguments)))
        enum inputCount = Operands.length - 1;
    else
        enum inputCount = Operands.length, arguments = "";

    auto inputs = handlesOf(operands[0 .. inputCount]);
    nbla_variable*[count] outputs;
    auto caller = Caller(file, line);
    caller.run!nbla_call(caller.text(name), inputs.ptr, inputCount, caller.text(arguments), outputs.ptr, count);
    return variablesOf(outputs);
}

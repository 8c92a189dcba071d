/// The layer above the C functions. It reads affine.nntxt and writes its files in the current folder.
module layer;

import std.algorithm : canFind;
import std.exception : collectException;
import std.json : JSONValue;
import std.meta : AliasSeq;

import nbla;

Variable matrix()
{
    return Variable.of(Array.of([1f, 5, 3, 2], [2, 2]), true);
}

@("the last copy frees a handle, also when an exception passes") unittest
{
    {
        auto first = matrix, second = first;
        first = matrix;
        assert(liveHandles == 2);
        assert(collectException!NblaException(call("absent", matrix * second)).status == Status.unknownName);
    }
    assert(liveHandles == 0);
}

@("slices are typed, and keep their array") unittest
{
    static foreach (T; AliasSeq!(float, double, byte, short, int, long, ubyte, ushort, uint, ulong, bool))
    {{
        auto elements = Array.of!T([0, 1, 1], [3]).data!T;
        assert(elements == [0, 1, 1] && liveHandles == 1);
        assert(Array.of!T([1], []).to(DType.f64).data!double == [1]);
    }}
    auto error = collectException!NblaException(matrix.value.data!int);
    assert(error.line == __LINE__ - 1 && error.file == __FILE__);
    assert(error.status == Status.wrongDType && error.msg.canFind("holds f32, not i32"));
}

@("null handles and zeros in names throw") unittest
{
    assert(collectException!NblaException(Variable.init.value).status == Status.nullPointer);
    assert(collectException!NblaException(call("relu\0", matrix)).status == Status.invalidArgument);
}

@("functions are listed, described and called") unittest
{
    assert(functionNames.canFind("affine") && describe("affine")["inputs"][1]["name"].str == "weight");
    assert(call("affine", matrix, matrix, null).value.data!float == [16, 15, 9, 19]);
    assert(call("sum", matrix, JSONValue(["axes": [0]])).value.data!float == [4, 7]);
    auto found = callFor!2("max", matrix, `{"axes": [1], "with_index": true}`);
    assert(found[0].value.data!float == [5, 3] && found[1].value.data!int == [1, 0]);
}

@("gradients flow in both modes, unless they are off") unittest
{
    auto x = matrix;
    assert(x.grad.isNull && !noGrad(x * x).needGrad);
    call("sum", x * x).backward;
    assert(x.grad.data!float == [2, 10, 6, 4]);

    setAutoForward(false);
    scope (exit)
        setAutoForward(true);
    auto input = Variable.placeholder([2, 2]), total = call("sum", input - x);
    input.set(Array.full([2, 2], 3));
    total.forward;
    assert(total.item == 1);
}

@("parameters are trained, saved and loaded") unittest
{
    auto trained = Parameters.withSeed(0), loaded = Parameters.withSeed(1);
    auto w = trained.subtree("a").getOrCreate("w", [], Initializer.constant(3));
    Solver.named("Sgd", trained, `{"lr": 0.25}`).minimize(w * w);
    trained.save("from-d.safetensors");
    loaded.load("from-d.safetensors");
    assert(loaded.names == ["a/w"] && loaded["a/w"].item == 1.5);
}

@("a model runs at any batch size, and keeps a graph only for training") unittest
{
    auto model = Model.load("affine.nntxt");
    assert(model.describe["inputs"][0]["shape"] == JSONValue([-1, 2]) && model.parameters.names == ["W", "b"]);
    assert(model.run(matrix).value.data!float == [11.5, 7.5]);
    assert(!model.run(matrix).needGrad && model.runTraining(matrix).needGrad);
}

@("DLPack shares memory") unittest
{
    auto array = matrix.value.reshape([-1]), back = Array.fromDLPack(array.toDLPack, false);
    assert(back.shape == [4] && back.data!float.ptr is array.data!float.ptr);
}

@("a profile names what ran, and passes exceptions on") unittest
{
    assert(Profile.of({ call("tanh", matrix); }).rows[0]["name"].str == "tanh");
    assert(collectException(Profile.of({ throw new Exception("own"); })).msg == "own");
    assert(liveHandles == 0);
}

/+ dub.sdl:
name "mnist"
dependency "nbla" path=".."
+/

/// Trains a small classifier on the four unpacked MNIST files in a folder, and prints its accuracy on the test images.
module mnist;

import std.algorithm : count;
import std.file : read;
import std.math : sqrt;
import std.path : buildPath;
import std.range : chunks, enumerate, zip;
import std.stdio : stderr, writefln;

import nbla;

enum batchSize = 100, pixels = 28 * 28;

Variable affine(Variable x, long outputs, Parameters parameters)
{
    immutable inputs = x.shape[1];
    auto weight = parameters.getOrCreate("W", [inputs, outputs], Initializer.normal(sqrt(2.0 / inputs)));
    return call("affine", x, weight, parameters.getOrCreate("b", [outputs]));
}

Variable model(const ubyte[] images, Parameters parameters)
{
    auto h = Variable.of(Array.of(images, [images.length / pixels, pixels]).to(DType.f32));
    h = call("mul_scalar", h, `{"val": 0.004}`);
    h = call("relu", affine(h, 64, parameters.subtree("hidden")));
    return affine(h, 10, parameters.subtree("output"));
}

/// Pairs of images and labels.
auto batches(string folder, string part)
{
    auto images = cast(const(ubyte)[]) read(buildPath(folder, part ~ "-images-idx3-ubyte"));
    auto labels = cast(const(ubyte)[]) read(buildPath(folder, part ~ "-labels-idx1-ubyte"));
    return zip(images[16 .. $].chunks(batchSize * pixels), labels[8 .. $].chunks(batchSize));
}

void train(string folder, Parameters parameters)
{
    auto solver = Solver.named("Adam", parameters);
    auto all = batches(folder, "train");
    foreach (step, batch; all.enumerate)
    {
        auto labels = Variable.of(Array.of(batch[1], [batch[1].length]));
        solver.setLearningRate(0.02 * (all.length - step) / all.length);
        solver.minimize(call("mean", call("softmax_cross_entropy", model(batch[0], parameters), labels)));
    }
}

double accuracy(string folder, Parameters parameters)
{
    double right = 0, total = 0;
    foreach (images, labels; batches(folder, "t10k"))
    {
        auto guesses = call("max", model(images, parameters), `{"axes": [1], "only_index": true}`).value.data!int;
        right += zip(guesses.slice, labels).count!(pair => pair[0] == pair[1]);
        total += labels.length;
    }
    return right / total;
}

int main(string[] arguments)
{
    if (arguments.length != 2)
    {
        stderr.writeln("usage: mnist FOLDER");
        return 1;
    }
    {
        auto parameters = Parameters.withSeed(0);
        train(arguments[1], parameters);
        writefln("accuracy %.4f", noGrad(accuracy(arguments[1], parameters)));
    }
    writefln("live handles %s", liveHandles);
    return 0;
}

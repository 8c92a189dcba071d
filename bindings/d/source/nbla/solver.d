/// Solvers.
module nbla.solver;

import nbla.c;
import nbla.handle;
import nbla.parameters;
import nbla.variable;

/// The names that `Solver.named` knows.
string[] solverNames(string file = __FILE__, size_t line = __LINE__)
{
    return Caller(file, line).names!(nbla_solver_count, nbla_solver_name);
}

/// Updates the trainable parameters of a view, those created later included.
struct Solver
{
    mixin Owning!nbla_solver_free;

    /// The solver that NNabla calls `name`, with its arguments as a JSON object.
    static Solver named(string name, Parameters parameters, string arguments = null,
            string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        return Solver(caller.get!nbla_solver_new(caller.text(name), caller.text(arguments), parameters.raw));
    }

    /// The learning rate of the next update.
    double learningRate(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).get!nbla_solver_learning_rate(raw);
    }

    /// Sets the learning rate.
    void setLearningRate(double rate, string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_solver_set_learning_rate(raw, rate);
    }

    /// Sets the rate of weight decay.
    void setWeightDecay(double rate, string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_solver_set_weight_decay(raw, rate);
    }

    /// Limits the joint Euclidean norm of the gradients.
    void clipByGlobalNorm(double limit, string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_solver_clip_by_global_norm(raw, limit);
    }

    /// Computes the gradients of `loss` for this solver's parameters only, and updates them.
    void minimize(Variable loss, string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_solver_minimize(raw, loss.raw);
    }

    /// Applies and consumes the gradients that `Variable.backward` has left in the parameters.
    void update(string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_solver_update(raw);
    }

    /// Discards the gradients of this solver's parameters.
    void zeroGrad(string file = __FILE__, size_t line = __LINE__)
    {
        Caller(file, line).run!nbla_solver_zero_grad(raw);
    }
}

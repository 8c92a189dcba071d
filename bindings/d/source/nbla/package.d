/**
Arrays, variables, functions and solvers of the nbla neural network library.

Handles are counted references, so the last copy frees the object. A failure throws `NblaException`. The C functions
themselves are in `nbla.c`.
*/
module nbla;

public import nbla.array;
public import nbla.error : NblaException, Status;
public import nbla.functions;
public import nbla.library;
public import nbla.model;
public import nbla.parameters;
public import nbla.profile;
public import nbla.solver;
public import nbla.variable;

/// Statuses as exceptions.
module nbla.error;

import std.string : fromStringz;

import nbla.c;

/// The kinds of failure.
enum Status : nbla_status
{
    nullPointer = NBLA_NULL_POINTER, ///
    invalidArgument = NBLA_INVALID_ARGUMENT, ///
    wrongDType = NBLA_WRONG_DTYPE, ///
    unknownName = NBLA_UNKNOWN_NAME, ///
    failed = NBLA_FAILED, ///
    internalError = NBLA_INTERNAL_ERROR, ///
}

/// A failed call, at the line of the program that made it.
class NblaException : Exception
{
    /// The kind of failure.
    immutable Status status;

    ///
    this(Status status, string message, string file, size_t line)
    {
        super(message, file, line);
        this.status = status;
    }
}

/// Throws unless `status` is `NBLA_OK`.
void check(nbla_status status, string file = __FILE__, size_t line = __LINE__)
{
    if (status != NBLA_OK)
        throw new NblaException(cast(Status) status, nbla_last_error().fromStringz.idup, file, line);
}

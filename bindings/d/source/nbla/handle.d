/// Ownership of what the C functions give out.
module nbla.handle;

import std.algorithm : canFind;
import std.string : fromStringz, toStringz;
import std.traits : Parameters, PointerTarget;
import std.typecons : RefCounted, RefCountedAutoInitialize;

import nbla.c;
import nbla.error;

/// Makes a struct a counted reference to a handle, which `release` frees. The count is not shared between threads.
package mixin template Owning(alias release)
{
    import std.traits : Arguments = Parameters;
    import nbla.handle : Owner;

    private Owner!release owner;

    /// Takes over a handle from a C function.
    this(Arguments!release[0] handle)
    {
        if (handle)
            owner = Owner!release(handle);
    }

    /// The handle, for C functions to borrow, or null.
    Arguments!release[0] raw()
    {
        return isNull ? null : owner.handle;
    }

    /// Whether there is no handle, as in a struct that was only declared.
    bool isNull() const
    {
        return !owner.refCountedStore.isInitialized;
    }
}

package alias Owner(alias release) = RefCounted!(Unique!release, RefCountedAutoInitialize.no);

private struct Unique(alias release)
{
    Parameters!release[0] handle;

    @disable this(this);

    ~this()
    {
        release(handle);
    }
}

/// The program's line, and calls of C functions that are made for it.
package struct Caller
{
    string file;
    size_t line;

    void run(alias callee)(Parameters!callee arguments)
    {
        check(callee(arguments), file, line);
    }

    /// What `callee` writes to its last parameter. A string is copied and freed.
    auto get(alias callee)(Parameters!callee[0 .. $ - 1] arguments)
    {
        PointerTarget!(Parameters!callee[$ - 1]) result;
        run!callee(arguments, &result);
        static if (is(typeof(result) == char*))
        {
            scope (exit)
                nbla_string_free(result);
            return result.fromStringz.idup;
        }
        else
            return result;
    }

    /// The names that `name` gives for each index below `count`.
    string[] names(alias count, alias name)(Parameters!count[0 .. $ - 1] owner)
    {
        auto all = new string[get!count(owner)];
        foreach (index, ref one; all)
            one = get!name(owner, index);
        return all;
    }

    long[] shape(alias callee)(Parameters!callee[0] handle)
    {
        long[NBLA_MAX_RANK] sizes;
        return sizes[0 .. get!callee(handle, sizes.ptr, sizes.length)].dup;
    }

    /// The text as C takes it, which would silently end at a zero.
    const(char)* text(string value)
    {
        if (value.canFind('\0'))
            throw new NblaException(Status.invalidArgument, "a string for nbla cannot hold a zero", file, line);
        return value.toStringz;
    }
}

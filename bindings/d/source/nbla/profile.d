/// The profiler.
module nbla.profile;

import std.json : JSONValue, parseJSON;

import nbla.c;
import nbla.error : check;
import nbla.handle;

/// The time that each function took.
struct Profile
{
    mixin Owning!nbla_profile_free;

    /// Runs `work`, and times each function and derivative that this thread computes in it.
    static Profile of(scope void delegate() work, string file = __FILE__, size_t line = __LINE__)
    {
        Throwable thrown;
        // Nothing may unwind through the library, so what is thrown waits here.
        scope Job job = () nothrow {
            try
                work();
            catch (Throwable caught)
                thrown = caught;
            return thrown ? NBLA_FAILED : NBLA_OK;
        };
        nbla_profile* handle;
        immutable status = nbla_profile_run(&runJob, &job, &handle);
        if (thrown)
            throw thrown;
        check(status, file, line);
        return Profile(handle);
    }

    /// A list of objects with `name`, `parts`, `forward_seconds` and `backward_seconds`, the longest first.
    JSONValue rows(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).get!nbla_profile_json(raw).parseJSON;
    }

    /// Writes a trace that Perfetto and Chromium open.
    void saveTrace(string path, string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        caller.run!nbla_profile_save_trace(raw, caller.text(path));
    }

    /// The rows as a table.
    string toString()
    {
        return isNull ? "null" : Caller(__FILE__, __LINE__).get!nbla_profile_text(raw);
    }
}

private alias Job = nbla_status delegate() nothrow;

private extern (C) nbla_status runJob(void* job) nothrow
{
    return (*cast(Job*) job)();
}

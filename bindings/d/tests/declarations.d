/// Compares `nbla.c` with what ImportC reads in the header, which is preprocessed into `header.c`.
/// It passes if it compiles.
module declarations;

import std.algorithm : startsWith;
import std.traits : functionLinkage, isFunction, isIntegral, isSigned, OriginalType, Parameters, ReturnType, Unqual;

static import header;
static import nbla.c;

/// The two modules have structs of their own, so types are compared by their structure.
bool agree(C, D)()
{
    static if (is(C == function) && is(D == function))
    {
        bool same = Parameters!C.length == Parameters!D.length && agree!(ReturnType!C, ReturnType!D);
        static if (Parameters!C.length == Parameters!D.length)
            static foreach (index; 0 .. Parameters!C.length)
                same &= agree!(Parameters!C[index], Parameters!D[index]);
        return same && functionLinkage!C == functionLinkage!D;
    }
    else static if (is(C : CTarget*, CTarget) && is(D : DTarget*, DTarget))
        return is(typeof(*C.init) == const) == is(typeof(*D.init) == const) && agree!(CTarget, DTarget);
    else static if (is(C == struct) && is(D == struct))
        return __traits(identifier, Unqual!C) == __traits(identifier, Unqual!D);
    else static if (isIntegral!C && isIntegral!D)
        return C.sizeof == D.sizeof && isSigned!C == isSigned!D;
    else
        return is(Unqual!C == Unqual!D);
}

static assert(!agree!(int function(long*), int function(int*)) && !agree!(int function(), int function(int)));
static assert(!agree!(const(char)*, char*) && !agree!(header.nbla_array*, nbla.c.nbla_variable*));

enum isOurs(string name) = name.startsWith("nbla_") || name.startsWith("NBLA_");

size_t compareAll()
{
    static foreach (name; __traits(allMembers, header))
        static assert(!isOurs!name || __traits(hasMember, nbla.c, name), name ~ " is missing in D");

    size_t functions;
    static foreach (name; __traits(allMembers, nbla.c))
        static if (isOurs!name)
        {{
            alias inC = __traits(getMember, header, name);
            alias inD = __traits(getMember, nbla.c, name);
            static if (is(inD))
                static assert(agree!(inC, inD), name);
            else static if (isFunction!inD)
            {
                static assert(agree!(typeof(inC), typeof(inD)), name);
                functions++;
            }
            else
                static assert(inC == inD, name);
        }}
    return functions;
}

static assert(compareAll > 60);

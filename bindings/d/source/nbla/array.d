/// Arrays, and typed slices of their elements.
module nbla.array;

import std.meta : AliasSeq, staticIndexOf;
import std.traits : Unqual;

import nbla.c;
import nbla.handle;

/// The type of an array's elements.
enum DType : nbla_dtype
{
    f32 = NBLA_F32, ///
    f64 = NBLA_F64, ///
    f16 = NBLA_F16, ///
    bf16 = NBLA_BF16, ///
    i8 = NBLA_I8, ///
    i16 = NBLA_I16, ///
    i32 = NBLA_I32, ///
    i64 = NBLA_I64, ///
    u8 = NBLA_U8, ///
    u16 = NBLA_U16, ///
    u32 = NBLA_U32, ///
    u64 = NBLA_U64, ///
    boolean = NBLA_BOOL, ///
}

/// The dtype of a D type. D has none for `f16` and `bf16`, so those are read after `Array.to`.
template dtypeOf(T)
{
    private enum index = staticIndexOf!(Unqual!T,
            AliasSeq!(float, double, byte, short, int, long, ubyte, ushort, uint, ulong, bool));
    static assert(index >= 0, "no dtype holds " ~ T.stringof);
    enum DType dtypeOf = [DType.f32, DType.f64, DType.i8, DType.i16, DType.i32, DType.i64,
            DType.u8, DType.u16, DType.u32, DType.u64, DType.boolean][index];
}

/// An n-dimensional array. It never changes.
struct Array
{
    mixin Owning!nbla_array_free;

    /// An array with a copy of `values`, which are in row-major order.
    static Array of(T)(const T[] values, const long[] shape, string file = __FILE__, size_t line = __LINE__)
    {
        return Array(Caller(file, line).get!nbla_array_new(
                dtypeOf!T, shape.ptr, shape.length, values.ptr, values.length * T.sizeof));
    }

    /// An array with `value` in every position.
    static Array full(const long[] shape, double value, DType dtype = DType.f32,
            string file = __FILE__, size_t line = __LINE__)
    {
        return Array(Caller(file, line).get!nbla_array_full(dtype, shape.ptr, shape.length, value));
    }

    /// Takes over a tensor. Without `copy`, nobody may write its memory until its deleter has been called.
    static Array fromDLPack(DLManagedTensorVersioned* tensor, bool copy, string file = __FILE__, size_t line = __LINE__)
    {
        return Array(Caller(file, line).get!nbla_array_from_dlpack(tensor, copy));
    }

    /// Lends the memory, read-only, until the tensor's deleter is called.
    DLManagedTensorVersioned* toDLPack(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).get!nbla_array_to_dlpack(raw);
    }

    /// The type of the elements.
    DType dtype(string file = __FILE__, size_t line = __LINE__)
    {
        return cast(DType) Caller(file, line).get!nbla_array_dtype(raw);
    }

    /// The size along each axis.
    long[] shape(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).shape!nbla_array_shape(raw);
    }

    /// The elements in row-major order. `T` must be the dtype.
    Elements!T data(T)(string file = __FILE__, size_t line = __LINE__)
    {
        auto caller = Caller(file, line);
        auto first = cast(const(T)*) caller.get!nbla_array_data(raw, dtypeOf!T);
        return Elements!T(this, first[0 .. cast(size_t) caller.get!nbla_array_size(raw)]);
    }

    /// The only element, of any dtype.
    double item(string file = __FILE__, size_t line = __LINE__)
    {
        return Caller(file, line).get!nbla_array_item(raw);
    }

    /// The same elements in another shape, in which one size may be -1.
    Array reshape(const long[] shape, string file = __FILE__, size_t line = __LINE__)
    {
        return Array(Caller(file, line).get!nbla_array_reshape(raw, shape.ptr, shape.length));
    }

    /// The values converted to `dtype`.
    Array to(DType dtype, string file = __FILE__, size_t line = __LINE__)
    {
        return Array(Caller(file, line).get!nbla_array_cast(raw, dtype));
    }

    /// The values as text.
    string toString()
    {
        return isNull ? "null" : Caller(__FILE__, __LINE__).get!nbla_array_text(raw);
    }
}

/// A typed slice that keeps its array alive. A plain slice that is taken from it lasts only as long as it does.
struct Elements(T)
{
    private Array owner;
    const(T)[] slice; ///
    alias slice this;
}

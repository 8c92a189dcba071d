/// The version, the settings and the devices.
module nbla.library;

import nbla.c;
import nbla.handle;

/// Where arrays live.
enum Device : nbla_device
{
    cpu = NBLA_CPU, ///
}

/// The bytes that arrays hold now, the bytes kept for reuse, and the most that arrays have held.
struct MemoryUsage
{
    ulong live, idle, peak; ///
}

/// The memory of a device.
MemoryUsage memoryUsage(Device device = Device.cpu, string file = __FILE__, size_t line = __LINE__)
{
    MemoryUsage usage;
    Caller(file, line).run!nbla_device_memory(device, &usage.live, &usage.idle, &usage.peak);
    return usage;
}

/// The version of the library's interface.
uint abiVersion()
{
    return Caller().get!nbla_abi_version;
}

/// How many handles have been made and not freed, by all threads.
size_t liveHandles()
{
    return Caller().get!nbla_live_handles;
}

/// Seeds the random functions.
void seed(ulong value)
{
    Caller().run!nbla_seed(value);
}

/// Sets how many threads a kernel may use. Zero means one for each core.
void setThreads(size_t count)
{
    Caller().run!nbla_set_threads(count);
}

/// Switches auto-forward for the process. With it off, calls build a graph for `Variable.forward` to run.
void setAutoForward(bool on)
{
    Caller().run!nbla_set_auto_forward(on);
}

/// Evaluates `work` so that none of this thread's results needs a gradient.
T noGrad(T)(lazy T work)
{
    immutable before = Caller().get!nbla_grad_enabled;
    nbla_set_grad_enabled(false);
    scope (exit)
        nbla_set_grad_enabled(before);
    return work;
}
